package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.KeptLogins;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.io.FileLocks;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.support.Sites;
import io.diwall.core.vault.LoginKey;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A vault's kept logins: a sealed file for each site, in a folder that is named after the key. */
public final class KeptLoginFiles implements KeptLogins {
  private static final String WHAT = "kept login";

  private final LoginKey key;
  private final Path folder;

  /** Each site as this session last read or wrote it. */
  private final Map<String, KeptSite> seen = new HashMap<>();

  public KeptLoginFiles(@Nullable Vault vault, Path stateDirectory) {
    key =
        LoginKey.of(vault)
            .orElseThrow(
                () ->
                    new DiwallException(
                        ErrorCodes.SECRETS_NOT_CONFIGURED,
                        "Kept logins are sealed under a vault's key. Open a vault file, or give"
                            + " your own vault a savedLoginKey."));
    folder = stateDirectory.resolve("logins").resolve(key.nameFor("folder"));
  }

  /**
   * All that is kept.
   *
   * @param logins by origin, whether that is the application of a single sign-on
   */
  public record Resumed(
      List<JsonNode> cookies,
      List<JsonNode> storage,
      List<VaultEntry> secrets,
      Map<String, Boolean> logins) {
    @Override
    public String toString() {
      return "Logins at " + logins.keySet();
    }
  }

  /** A file that cannot be read costs that site's login alone. */
  public Resumed resume(Consumer<String> warn) {
    var pieces = new TreeMap<String, JsonNode>();
    for (KeptSite site : sites(warn)) {
      site.logins().keySet().forEach(origin -> seen.put(Sites.of(origin), site));
      pieces.putAll(site.pieces());
    }
    var all = new KeptSite(pieces);
    return new Resumed(all.cookies(), all.storage(), all.secrets(), all.logins());
  }

  /** A login that was forgotten meanwhile is kept again once the session has logged in anew. */
  public void noteNewLogin() {
    seen.replaceAll((site, kept) -> kept.unlisted());
  }

  /** Stores what has changed at the sites where a session is logged in. */
  public void keep(SavedLogin state, Map<String, Boolean> logins) {
    for (String site : logins.keySet().stream().map(Sites::of).distinct().toList()) {
      KeptSite before = seen.getOrDefault(site, KeptSite.NONE);
      KeptSite now = KeptSite.of(site, state, logins);
      if (!now.equals(before)) {
        update(site, before, stored -> stored.changed(before, now));
        seen.put(site, now);
      }
    }
  }

  @Override
  public List<String> origins() {
    return sites(unreadable -> {}).stream()
        .flatMap(site -> site.logins().keySet().stream())
        .sorted()
        .toList();
  }

  @Override
  public boolean forget(String origin) {
    String exact = Urls.origin(origin);
    boolean kept = origins().contains(exact);
    if (kept) {
      update(Sites.of(exact), KeptSite.NONE, stored -> stored.without(exact));
    }
    return kept;
  }

  private List<KeptSite> sites(Consumer<String> warn) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    var sites = new ArrayList<KeptSite>();
    try (Stream<Path> files = Files.list(folder)) {
      files
          .filter(file -> file.toString().endsWith(".json"))
          .forEach(
              file ->
                  Fault.caught(() -> sites.add(read(file)))
                      .ifPresent(
                          fault ->
                              warn.accept(
                                  "The kept login "
                                      + file
                                      + " cannot be read. Log in there again.")));
    } catch (IOException e) {
      throw StateFiles.unreadable(folder, WHAT, IoErrors.reason(e));
    }
    return sites;
  }

  private KeptSite read(Path file) {
    var pieces = new TreeMap<String, JsonNode>();
    SealedJson.open(StateFiles.read(file, WHAT), key)
        .orElseThrow(() -> StateFiles.unreadable(file, WHAT, "it was altered"))
        .properties()
        .forEach(piece -> pieces.put(piece.getKey(), piece.getValue()));
    return new KeptSite(pieces);
  }

  private void update(String site, KeptSite ifUnreadable, UnaryOperator<KeptSite> change) {
    Path file = folder.resolve(key.nameFor("site " + site) + ".json");
    try {
      OwnerOnly.directories(folder);
      FileLocks.holding(
          file,
          () -> {
            KeptSite changed =
                change.apply(Files.exists(file) ? readOr(ifUnreadable, file) : KeptSite.NONE);
            if (changed.logins().isEmpty()) {
              return Files.deleteIfExists(file);
            }
            StateFiles.write(
                file,
                SealedJson.seal(
                    StateFiles.document(), Json.object().setAll(changed.pieces()), key));
            return true;
          });
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  private KeptSite readOr(KeptSite known, Path file) {
    try {
      return read(file);
    } catch (DiwallException unreadable) {
      return known;
    }
  }
}
