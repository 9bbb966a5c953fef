package io.diwall.core.wire;

/** What the files of captures are called, other than by the type of their step. */
public final class CaptureNames {
  public static final String FAILURE = "echec";
  public static final String MARKS = "marques";
  public static final String PAGE = "page";
  public static final String FILM = "flux";
  public static final String OBSERVATION = "observation";
  public static final String QUESTION = "question";
  public static final String SIGHTING = "cliquer_visuel";
  public static final String DOWNLOADS = "telechargements";

  private CaptureNames() {}
}
