package io.diwall.core.text;

/**
 * The restriction on methods that open what is raw, or vouch for what is clean. Error Prone refuses
 * to compile a call to one from outside the {@code guard} packages.
 */
public final class GuardsOnly {
  public static final String WHY = "Only the guards may read what a page wrote.";
  public static final String PATH = ".*[/\\\\]core[/\\\\]guard[/\\\\].*";

  private GuardsOnly() {}
}
