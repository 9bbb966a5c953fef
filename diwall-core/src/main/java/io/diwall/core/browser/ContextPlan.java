package io.diwall.core.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.HttpCredentials;
import com.microsoft.playwright.options.Proxy;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.HttpLogin;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one run's browser context starts with. It holds credentials, so it prints nothing. */
public record ContextPlan(
    int width,
    int height,
    @Nullable SavedLogin login,
    @Nullable HttpLogin basicAuth,
    @Nullable HttpLogin proxyLogin) {

  Browser.NewContextOptions options(Settings.Browser settings, Optional<Proxy> proxy) {
    var options =
        new Browser.NewContextOptions()
            .setViewportSize(width, height)
            .setDeviceScaleFactor(settings.display().deviceScale())
            .setLocale(
                settings.display().locale() != null
                    ? settings.display().locale()
                    : Environment.current().locale())
            .setIgnoreHTTPSErrors(settings.network().ignoreTlsErrors())
            .setColorScheme(settings.display().dark() ? ColorScheme.DARK : ColorScheme.LIGHT);
    if (settings.display().timeZone() != null) {
      options.setTimezoneId(settings.display().timeZone());
    }
    if (login != null) {
      options.setStorageState(login.storageState());
    }
    if (basicAuth != null) {
      options.setHttpCredentials(
          new HttpCredentials(basicAuth.user(), basicAuth.password())
              .setOrigin(basicAuth.origin()));
    }
    proxy.ifPresent(options::setProxy);
    return options;
  }

  @Override
  public String toString() {
    return "ContextPlan " + width + "x" + height;
  }
}
