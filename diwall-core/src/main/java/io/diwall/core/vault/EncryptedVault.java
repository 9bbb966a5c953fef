package io.diwall.core.vault;

import io.diwall.CsvImport;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.config.Environment;
import io.diwall.core.io.FileLocks;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.vault.csv.CsvExport;
import io.diwall.core.vault.link.LinkedProgram;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The vault file. It keeps only the key in memory, so each call sees what other processes saved.
 */
public final class EncryptedVault extends ContentsVault implements VaultFile {
  private static final int PADDING = 512;

  private final Path file;
  private @Nullable Envelope envelope;

  private EncryptedVault(Path file, Envelope envelope) {
    this.file = file.toAbsolutePath();
    this.envelope = envelope;
  }

  public static VaultFile create(Path file, char[] passphrase) {
    return create(file, passphrase, Envelope.Costs.DEFAULT);
  }

  static VaultFile create(Path file, char[] passphrase, Envelope.Costs costs) {
    var vault = new EncryptedVault(file, Envelope.fresh(passphrase, costs));
    String loginKey = Base64.getEncoder().encodeToString(Aead.random(Aead.KEY_BYTES));
    vault.locked(
        () -> {
          if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new DiwallException(
                ErrorCodes.SECRETS_ERROR,
                file + " already exists and was left as it is. Open it, or choose another path.");
          }
          return vault.save(new Body(loginKey, new Contents()), vault.envelope());
        });
    return vault;
  }

  public static VaultFile open(Path file, char[] passphrase) {
    try {
      var vault = new EncryptedVault(file, Envelope.of(bytes(file), passphrase));
      vault.decrypt();
      return vault;
    } catch (Envelope.WrongPassphrase e) {
      throw withHint(closed(file, IoErrors.reason(e)), passphrase);
    } catch (IOException e) {
      throw closed(file, IoErrors.reason(e));
    }
  }

  /** Spaces count in a passphrase, and those that an editor or a web page added do not show. */
  private static DiwallException withHint(DiwallException e, char[] passphrase) {
    boolean stray =
        Pattern.compile("^\\h|\\h\\z|\\xA0").matcher(CharBuffer.wrap(passphrase)).find();
    return stray
        ? new DiwallException(
            e.code(),
            e.getMessage() + " The one given has a space at its start or end, or a no-break space.")
        : e;
  }

  @Override
  public Path file() {
    return file;
  }

  @Override
  public void link(VaultEntry entry, List<String> command) {
    var link = new Held.Link(LinkedProgram.checked(command));
    change(contents -> contents.link(entry, link));
  }

  @Override
  public Map<VaultEntry, List<String>> links() {
    return look(Contents::links);
  }

  @Override
  public synchronized void changePassphrase(char[] passphrase) {
    Envelope old = envelope();
    Envelope next = Envelope.fresh(passphrase, old.costs());
    locked(() -> save(load(), next));
    envelope = next;
    old.wipe();
  }

  @Override
  public List<VaultEntry> importFolder(Path directory, String... origins) {
    Map<VaultEntry, Secret> found =
        new SecretsFolder(directory, Environment.current()).everything(List.of(origins));
    change(
        contents -> {
          found.forEach((entry, value) -> importInto(contents, entry, value));
          return true;
        });
    return List.copyOf(found.keySet());
  }

  @Override
  public CsvImport importCsv(Path export, String... sites) {
    var importer = new CsvImporter(CsvExport.read(export), List.of(sites));
    change(importer::addTo);
    return importer.report();
  }

  @Override
  public CsvImport previewCsv(Path export, String... sites) {
    var importer = new CsvImporter(CsvExport.read(export), List.of(sites));
    importer.addTo(load().contents());
    return importer.report();
  }

  private static void importInto(Contents contents, VaultEntry entry, Secret value) {
    String problem;
    try {
      if (contents.putIfAbsent(entry, value) || contents.holds(entry, value)) {
        return;
      }
      problem = "The vault holds another value. Remove the one that is out of date.";
    } catch (DiwallException badSeed) {
      problem = badSeed.getMessage();
    }
    throw new DiwallException(
        ErrorCodes.SECRETS_ERROR, "Nothing was imported, because of " + entry + ". " + problem);
  }

  byte[] loginKey() {
    return Base64.getDecoder().decode(load().loginKey());
  }

  @Override
  public synchronized void close() {
    if (envelope != null) {
      envelope.wipe();
      envelope = null;
    }
  }

  @Override
  public String toString() {
    return "Vault file " + file;
  }

  @Override
  <T> T look(Function<Contents, T> query) {
    return query.apply(load().contents());
  }

  @Override
  synchronized boolean change(Predicate<Contents> edit) {
    return locked(
        () -> {
          Body body = load();
          return edit.test(body.contents()) && save(body, envelope());
        });
  }

  private boolean locked(FileLocks.Work<Boolean> work) {
    try {
      return FileLocks.holding(file, work);
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  private Body load() {
    try {
      return decrypt();
    } catch (IOException e) {
      throw closed(file, IoErrors.reason(e));
    }
  }

  private synchronized Body decrypt() throws IOException {
    byte[] sealed = bytes(file);
    byte[] clear = envelope().open(sealed);
    try {
      return Body.parse(clear, Envelope.version(sealed));
    } finally {
      Arrays.fill(clear, (byte) 0);
    }
  }

  /** Writes the latest version, in one atomic step: that is all that a migration takes. */
  private boolean save(Body body, Envelope under) throws IOException {
    byte[] clear = body.toBytes();
    // Padding keeps the file's size from giving away the length of a password.
    byte[] padded = Arrays.copyOf(clear, (clear.length / PADDING + 1) * PADDING);
    Arrays.fill(padded, clear.length, padded.length, (byte) ' ');
    OwnerOnly.replace(file, under.seal(padded));
    Arrays.fill(clear, (byte) 0);
    Arrays.fill(padded, (byte) 0);
    return true;
  }

  private synchronized Envelope envelope() {
    if (envelope == null) {
      throw closed(file, "it has been closed");
    }
    return envelope;
  }

  private static byte[] bytes(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Envelope.MAX_BYTES + 1);
    }
  }

  private static DiwallException closed(Path file, String reason) {
    return new DiwallException(
        ErrorCodes.SECRETS_CLOSED, "Cannot open the vault " + file + ": " + reason + ".");
  }
}
