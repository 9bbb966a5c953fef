package io.diwall.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A name and password that answer the HTTP challenges of one origin. */
public record HttpLogin(String origin, String user, String password) {
  /** The value of a Basic authorization header. */
  public String basic() {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "The HTTP login of " + origin;
  }
}
