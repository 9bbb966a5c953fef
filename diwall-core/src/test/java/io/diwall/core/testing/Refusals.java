package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.diwall.DiwallException;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on a {@link DiwallException}. */
public final class Refusals {
  private Refusals() {}

  /** Asserts that the call fails with this code, and goes on with its message. */
  public static AbstractStringAssert<?> refused(String code, ThrowingCallable call) {
    DiwallException refusal = catchThrowableOfType(DiwallException.class, call);
    assertThat(refusal).as("the refusal").isNotNull();
    assertThat(refusal.code()).as(refusal.getMessage()).isEqualTo(code);
    return assertThat(refusal.getMessage());
  }
}
