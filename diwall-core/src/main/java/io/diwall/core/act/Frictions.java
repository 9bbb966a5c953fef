package io.diwall.core.act;

import io.diwall.VisionModel;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a run has met so far that its owner should know. It never stops anything. */
public final class Frictions {
  private static final int MAX_WARNINGS = 50;

  public final Set<String> warnings = new LinkedHashSet<>();
  public final Set<VisionModel.Identity> models = new LinkedHashSet<>();
  public int firstStatus;
  public int lastStatus;
  public int pages;
  public int wafBlocks;
  public boolean captureWithheld;
  public boolean treeWithheld;
  public boolean captureTruncated;
  public boolean usedDomClick;

  public void warn(String warning) {
    if (warnings.size() < MAX_WARNINGS) {
      warnings.add(warning);
    }
  }
}
