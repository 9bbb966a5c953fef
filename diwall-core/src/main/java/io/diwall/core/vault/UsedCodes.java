package io.diwall.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.VaultEntry;
import io.diwall.core.io.FileLocks;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.Sha256;
import io.diwall.core.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A site must refuse a code that was used before (RFC 6238, 5.2), so each is given out once. */
public final class UsedCodes {
  private static final Map<String, Long> FREE_FROM = new HashMap<>();

  private UsedCodes() {}

  /**
   * Takes the first period of an entry that no run has had, in this process or another of this
   * user.
   *
   * @return a moment in that period: now, or the start of a later one
   */
  public static synchronized Instant claim(VaultEntry seed, int period, Path folder) {
    Instant now = Instant.now();
    FREE_FROM.values().removeIf(second -> second <= now.getEpochSecond());
    String key = Sha256.hex(seed.toString().getBytes(UTF_8));
    Path file = folder.resolve("totp.json");
    try {
      OwnerOnly.directories(folder);
      return FileLocks.holding(
          file,
          () -> {
            if (Files.exists(file)) {
              Json.readObject(file).properties().stream()
                  .filter(entry -> entry.getValue().asLong() > now.getEpochSecond())
                  .forEach(
                      entry ->
                          FREE_FROM.merge(entry.getKey(), entry.getValue().asLong(), Math::max));
            }
            var after = new HashMap<>(FREE_FROM);
            take(after, key, now, period);
            OwnerOnly.replace(file, Json.bytes(Json.MAPPER.valueToTree(after)));
            return take(FREE_FROM, key, now, period);
          });
    } catch (IOException unshared) {
      return take(FREE_FROM, key, now, period);
    }
  }

  private static Instant take(Map<String, Long> freeFrom, String key, Instant now, int period) {
    long second = Math.max(now.getEpochSecond(), freeFrom.getOrDefault(key, 0L));
    freeFrom.put(key, (second / period + 1) * period);
    return Instant.ofEpochSecond(second);
  }
}
