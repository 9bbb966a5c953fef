package io.diwall.core.vault;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.config.Environment;
import io.diwall.core.io.IoErrors;
import io.diwall.core.platform.Mounts;
import io.diwall.internal.Urls;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder of {@code HOST.json} files, read afresh at each look-up. */
public final class SecretsFolder implements Vault {
  private static final Pattern FILE_NAME = Pattern.compile("(.+?)(?:_(\\d{1,5}))?\\.json");
  private static final int MAX_DEPTH = 8;

  private final Path directory;
  private final Path cryptDirectory;
  private final String source;

  public SecretsFolder(Path directory, Environment environment) {
    Path absolute = directory.toAbsolutePath().normalize();
    var setting = environment.secrets().filter(named -> named.directory().equals(absolute));
    this.directory = absolute;
    this.source = setting.map(Environment.SecretsSetting::source).orElse("dossier");
    this.cryptDirectory =
        setting
            .flatMap(named -> environment.secretsCryptDirectory())
            .orElse(Path.of(absolute + ".crypt"));
  }

  VaultSource source() {
    return new VaultSource(directory.toString(), source);
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    return Urls.findOrigin(origin)
        .map(exact -> List.copyOf(valuesFor(exact).keySet()))
        .orElse(List.of());
  }

  @Override
  public boolean allowsReadAhead() {
    return true;
  }

  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return Optional.ofNullable(valuesFor(entry.origin()).get(entry));
  }

  @Override
  public List<String> warnings() {
    return Mounts.warnings("folder", directory);
  }

  /** Binds each file to those of the origins that it serves, or else to its host over HTTPS. */
  Map<VaultEntry, Secret> everything(List<String> origins) {
    requireOpen();
    var files = new LinkedHashMap<String, Path>();
    for (String named : origins) {
      String origin = Urls.origin(named);
      files.put(
          origin,
          fileFor(origin)
              .orElseThrow(
                  () -> error("has no " + HostFile.host(origin) + ".json for " + origin + ".")));
    }
    Set<Path> bound = Set.copyOf(files.values());
    for (Path file : jsonFiles()) {
      Matcher name = FILE_NAME.matcher(name(file));
      if (!bound.contains(file) && name.matches()) {
        String url =
            "https://" + name.group(1) + (name.group(2) == null ? "" : ":" + name.group(2));
        String origin =
            Urls.findOrigin(url)
                .orElseThrow(
                    () ->
                        error(
                            "holds "
                                + file
                                + ", which is not named after a host. Rename or move it."));
        fileFor(origin).ifPresent(chosen -> files.putIfAbsent(origin, chosen));
      }
    }
    var values = new LinkedHashMap<VaultEntry, Secret>();
    files.forEach((origin, file) -> values.putAll(new HostFile(file).valuesFor(origin)));
    return values;
  }

  private Map<VaultEntry, Secret> valuesFor(String origin) {
    requireOpen();
    return fileFor(origin).map(file -> new HostFile(file).valuesFor(origin)).orElse(Map.of());
  }

  private Optional<Path> fileFor(String origin) {
    String host = HostFile.host(origin);
    List<String> names = List.of(host + "_" + Urls.port(origin) + ".json", host + ".json");
    Optional<Path> atTop =
        names.stream()
            .map(name -> new File(directory.toFile(), name))
            .filter(File::isFile)
            .map(File::toPath)
            .findFirst();
    if (atTop.isPresent()) {
      return atTop;
    }
    List<Path> all = jsonFiles();
    for (String name : names) {
      List<Path> matches = all.stream().filter(file -> name(file).equals(name)).toList();
      if (matches.size() > 1) {
        throw error("has several files for " + origin + ": " + matches + ". Keep one.");
      } else if (matches.size() == 1) {
        return Optional.of(matches.get(0));
      }
    }
    return Optional.empty();
  }

  private List<Path> jsonFiles() {
    var files = new TreeSet<Path>();
    // The dot makes the walk enter a folder that is itself a link.
    Path top = directory.resolve(".");
    try {
      Files.walkFileTree(
          top,
          Set.of(),
          MAX_DEPTH,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              // The Python tool archives its runs in preuves/.
              return !folder.equals(top) && name(folder).matches("\\..*|preuves")
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (name(file).matches("[^.].*\\.json") && Files.isRegularFile(file)) {
                files.add(file.normalize());
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw error("cannot be listed: " + IoErrors.reason(e) + ".");
    }
    return List.copyOf(files);
  }

  private void requireOpen() {
    String problem = null;
    if (Files.exists(directory.resolve("gocryptfs.conf"))) {
      problem = "is the encrypted side of a gocryptfs folder. Name its mount point instead.";
    } else if (Files.exists(cryptDirectory.resolve("gocryptfs.conf"))
        && !Mounts.encrypts(directory)) {
      problem = "is not mounted. Run: gocryptfs " + cryptDirectory + " " + directory;
    } else if (!Files.isDirectory(directory)) {
      problem = "does not exist. Create or mount it.";
    }
    if (problem != null) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED, "The secrets folder " + directory + " " + problem);
    }
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  private DiwallException error(String problem) {
    return new DiwallException(
        ErrorCodes.SECRETS_ERROR, "The secrets folder " + directory + " " + problem);
  }

  @Override
  public String toString() {
    return "Secrets folder " + directory;
  }
}
