package io.diwall.core.guard.page;

import io.diwall.core.image.Box;
import java.util.List;

/** One pass of scan.js over a document, raw. types.d.ts describes the fields. */
final class Scan {
  public String url = "";
  public String origin = "";
  public String title = "";
  public double[] viewport = {0, 0};
  public double[] scroll = {0, 0};
  public double[] size = {0, 0};
  public int[] controlsOutside = {0, 0};
  public List<RawNode> nodes = List.of();
  public List<RawNode> unseen = List.of();
  public List<RawNode> undrawn = List.of();
  public List<List<String>> storage = List.of();
  public String gaps = "NONE";
  public boolean cutShort;
  public boolean idle;
  public boolean uncheckedHosts;
  public List<String> selectors = List.of();
  public List<Integer> pinned = List.of();
  public List<Scan> noted = List.of();

  /** The scans made while a capture was under way; incomplete if there were too many to keep. */
  static final class Later {
    public List<Scan> scans = List.of();
    public boolean complete;

    /** Whether an idle frame has told of a change. */
    public boolean stirred;
  }

  Box viewportBox() {
    return Box.around(0, 0, viewport[0], viewport[1]);
  }
}
