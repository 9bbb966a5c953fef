package io.diwall.core.testing;

import io.diwall.core.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** TLS with a certificate that nobody trusts, made once for all tests. */
public final class SelfSigned {
  public static final SSLContext TLS = create();

  private SelfSigned() {}

  private static SSLContext create() {
    try {
      Path store = Files.createTempDirectory("diwall-tls").resolve("keys.p12");
      var keytool = new ArrayList<String>();
      keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      keytool.addAll(
          List.of("-genkeypair -keyalg EC -dname CN=test -storepass testing".split(" ")));
      keytool.addAll(List.of("-keystore", store.toString()));
      Jvm.output(new ProcessBuilder(keytool).redirectErrorStream(true).start());
      var keys = KeyManagerFactory.getInstance("PKIX");
      char[] password = "testing".toCharArray();
      keys.init(KeyStore.getInstance(store.toFile(), password), password);
      Folders.deleteQuietly(store.getParent());
      var tls = SSLContext.getInstance("TLS");
      tls.init(keys.getKeyManagers(), null, null);
      return tls;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
