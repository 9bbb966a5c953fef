# Shared by the other scripts: finds what they need, or installs it and says so.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Keeps Maven from printing colour codes in batch mode.
export MAVEN_OPTS="${MAVEN_OPTS:-} -Djansi.noreset=true"

has() { command -v "$1" >/dev/null; }

# Installs those of the Debian packages that are missing.
apt_install() {
  local missing=() package sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  has apt-get || { echo "Please install: ${missing[*]}" >&2; return 1; }
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing with apt: ${missing[*]}" >&2
  "${sudo[@]}" apt-get -qq update >&2 &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_java() {
  has javac || apt_install default-jdk-headless
  has mvn || apt_install maven
}

# build MODULE JAR: builds the jar unless it is newer than every source file.
build() {
  if [[ -f $2 && -z $(find "$root"/pom.xml "$root"/diwall-* "$root/$1" -name target -prune -o -type f -newer "$2" -print -quit) ]]; then
    return 0
  fi
  need_java
  echo "Building $1 with Maven, which downloads its dependencies into ~/.m2" >&2
  (cd "$root" && mvn -B -q -pl "$1" -am -Dmaven.test.skip package </dev/null >&2)
  touch "$2"
}

# need_browser LIB: LIB is the folder that holds Playwright's jars.
need_browser() {
  local name
  [[ -z ${DIWALL_BROWSER:-} ]] || return 0
  for name in chromium-headless-shell chromium google-chrome google-chrome-stable; do
    if has "$name"; then return 0; fi
  done
  [[ ! -d "/Applications/Google Chrome.app" ]] || return 0
  # Ubuntu has apt, but not this package.
  if has apt-get && apt_install chromium-headless-shell fonts-dejavu-core; then return 0; fi
  echo "Installing Chromium's headless shell with Playwright's installer, into its cache" >&2
  java -cp "$1/*" com.microsoft.playwright.CLI install --only-shell chromium >&2
}

# test_classpath MODULE: compiles the module with its tests, and prints their class path.
test_classpath() {
  (cd "$root" && mvn -B -q -pl "$1" -am test-compile dependency:build-classpath \
    -Dmdep.outputFile=target/test.classpath </dev/null >&2) || return
  echo "$root/$1/target/test-classes:$root/$1/target/classes:$(<"$root/$1/target/test.classpath")"
}
