package io.diwall.core.vault.keepass;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.Secret;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.Sha256;
import io.diwall.core.io.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.linguafranca.pwdb.kdbx.KdbxCreds;
import org.linguafranca.pwdb.kdbx.KdbxSerializer;
import org.linguafranca.pwdb.security.StreamEncryptor;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Decrypts a KDBX file through KeePassJava2. Its object model is left aside, because that refuses
 * elements that it does not know.
 */
final class Kdbx {
  private static final byte[] SIGNATURE = HexFormat.of().parseHex("03d9a29a67fb4bb5");
  private static final int MAX_BYTES = 256 << 20;

  private Kdbx() {}

  static Decrypted decrypt(Path file, char[] passphrase, @Nullable Path keyFile) {
    byte[] bytes = read(file, file, "");
    if (!Arrays.equals(SIGNATURE, Arrays.copyOf(bytes, SIGNATURE.length))) {
      throw KeePassVault.closed(file, "it is not a KDBX 3.1 or 4 database");
    }
    KdbxCreds key = key(file, passphrase, keyFile);
    var header = new DerivingHeader();
    try (InputStream xml =
        KdbxSerializer.createUnencryptedInputStream(key, header, new ByteArrayInputStream(bytes))) {
      Element root = parser().parse(xml).getDocumentElement();
      // Version 4 authenticates its header. Version 3 keeps the header's hash among its contents.
      String hash = Xml.text(root, "Meta", "HeaderHash");
      if (header.getVersion() == 3
          && !hash.isEmpty()
          && !Arrays.equals(base64(hash), header.getHeaderHash())) {
        throw new IOException("altered header");
      }
      unprotect(root, header.getStreamEncryptor());
      return new Decrypted(root, loginKey(root, key));
    } catch (IOException | SAXException | RuntimeException e) {
      throw KeePassVault.closed(file, cause(String.valueOf(e.getMessage()), keyFile != null));
    }
  }

  /** The library has one exception for all causes. Its message may quote the contents. */
  private static String cause(String message, boolean hasKeyFile) {
    if (message.contains("Header HMAC") || message.contains("start bytes")) {
      return hasKeyFile
          ? "the passphrase or the key file is wrong"
          : "the passphrase is wrong, or it also needs its key file";
    }
    return message.contains("Unknown Cipher")
        ? "its cipher is not supported; choose AES or ChaCha20 in the database's settings"
        : "it is damaged, or its format is too new; check that KeePass opens it, or restore a"
            + " backup";
  }

  private static KdbxCreds key(Path file, char[] passphrase, @Nullable Path keyFile) {
    byte[] typed = new String(passphrase).getBytes(UTF_8);
    try {
      if (keyFile == null) {
        return new KdbxCreds(typed);
      }
      var content =
          new ByteArrayInputStream(
              keyOf(read(keyFile, file, "with its key file " + keyFile + ", ")));
      return typed.length == 0 ? new KdbxCreds(content) : new KdbxCreds(typed, content);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw KeePassVault.closed(file, "its key file " + keyFile + " is damaged; restore a backup");
    } finally {
      Arrays.fill(typed, (byte) 0);
    }
  }

  /** Any file can be a key, by its hash. The library would print XML errors about such a file. */
  private static byte[] keyOf(byte[] content) {
    if (content.length == 32 || new String(content, UTF_8).matches("\\p{XDigit}{64}")) {
      return content;
    }
    try {
      Element root = parser().parse(new ByteArrayInputStream(content)).getDocumentElement();
      return Xml.text(root, "Key", "Data").isEmpty() ? Sha256.of(content, content.length) : content;
    } catch (IOException | SAXException notXml) {
      return Sha256.of(content, content.length);
    }
  }

  private static byte[] read(Path part, Path file, String which) {
    try {
      return TextFiles.bytes(part, MAX_BYTES);
    } catch (IOException e) {
      throw KeePassVault.closed(file, which + IoErrors.reason(e));
    }
  }

  /** Protected values share one key stream, in the order of the document. */
  private static void unprotect(Element root, StreamEncryptor stream) {
    NodeList all = root.getElementsByTagName("*");
    var hidden = new ArrayList<Element>();
    for (int i = 0, count = all.getLength(); i < count; i++) {
      if (all.item(i) instanceof Element element
          && element.getAttribute("Protected").equalsIgnoreCase("true")) {
        hidden.add(element);
      }
    }
    for (Element value : hidden) {
      value.setTextContent(new String(stream.decrypt(base64(value.getTextContent())), UTF_8));
    }
  }

  /**
   * The root group's random id lies inside the encryption and outlasts each save. With it in the
   * hash, a saved login is no shortcut to guessing the passphrase.
   */
  private static Secret loginKey(Element root, KdbxCreds key) {
    String material =
        Xml.text(root, "Root", "Group", "UUID") + HexFormat.of().formatHex(key.getKey());
    return Secret.copyOf(Sha256.hex(material.getBytes(UTF_8)).toCharArray());
  }

  private static byte[] base64(String text) {
    return Base64.getMimeDecoder().decode(text);
  }

  private static DocumentBuilder parser() {
    try {
      var factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler()); // The JDK's own prints to standard error.
      return parser;
    } catch (ParserConfigurationException e) {
      throw new AssertionError("The JDK's parser has this feature.", e);
    }
  }
}
