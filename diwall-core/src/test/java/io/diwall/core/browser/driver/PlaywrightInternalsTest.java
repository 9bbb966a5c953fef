package io.diwall.core.browser.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Playwright;
import io.diwall.core.support.Fault;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlaywrightInternalsTest {
  private static final ClassLoader REAL = Playwright.class.getClassLoader();

  @Test
  void theVersionIsTheOneOnTheClassPath() {
    assertThat(PlaywrightInternals.version())
        .hasValue(Playwright.class.getPackage().getImplementationVersion());
  }

  @Test
  void anOldVersionIsNamed() {
    assertThatThrownBy(() -> PlaywrightInternals.lookUp(Optional.of("1.59.0"), REAL))
        .isInstanceOfSatisfying(
            Fault.class, fault -> assertThat(fault.found()).hasToString("version 1.59.0"));
  }

  @Test
  void aVersionThatLacksAnInternalIsNamedWithIt() {
    var changed =
        new ClassLoader(REAL) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (name.endsWith(".Waitable")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name);
          }
        };

    assertThatThrownBy(() -> PlaywrightInternals.lookUp(Optional.of("1.99.0"), changed))
        .isInstanceOfSatisfying(
            Fault.class,
            fault -> assertThat(fault.found().toString()).contains("version 1.99.0", "Waitable"));
  }
}
