package io.diwall.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A saved login brings back all that the page had stored, or says what it could not keep. */
class WholeLoginsTest extends BrowserTest {
  private static final String PAGE =
      """
      <script>
      const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
      const opened = () => {
        const request = indexedDB.open('app', 3);
        request.onupgradeneeded = () => {
          request.result.createObjectStore('loose');
          request.result.createObjectStore('keyed', {keyPath: 'id'}).createIndex('byName', 'name');
        };
        return done(request);
      };
      const store = async name => (await opened()).transaction(name, 'readwrite').objectStore(name);
      const hmac = extractable => crypto.subtle.importKey('raw', new Uint8Array(16), {name: 'HMAC', hash: 'SHA-256'}, extractable, ['sign']);
      const fill = async () => {
        sessionStorage.tab = 'of the tab';
        localStorage.site = 'of the site';
        const values = [false, 0, '', null, new Map([[1n, new Date(5)]]), new Uint16Array([1, 513]), new Blob(['blob']), await hmac(true), await hmac(false)];
        for (const [key, value] of values.entries()) await done((await store('loose')).put(value, key));
        await done((await store('keyed')).put({id: 0, name: 'zero', on: false}));
      };
      const show = async () => {
        const [no, zero, empty, nothing, map, words, blob, key, ...rest] = await done((await store('loose')).getAll());
        const signature = new Uint8Array(await crypto.subtle.sign('HMAC', key, new Uint8Array(1)));
        const row = await done((await store('keyed')).index('byName').get('zero'));
        return [sessionStorage.tab, localStorage.site, no, zero, empty, nothing, map.get(1n).getTime(), words[1],
          await blob.text(), signature.length, row.id, row.on, rest.length].map(String).join();
      };
      </script>
      """;
  private static final String WHOLE =
      "of the tab,of the site,false,0,,null,5,513,blob,32,0,false,0";

  @TempDir Path folder;

  @Test
  void everyValueComesBackAsItWasAndOneThatCannotIsReported() {
    Path file = folder.resolve("login.json");
    try (Session session = openQuickly(PAGE)) {
      script(session, "fill()");
      session.saveLogin(file);
      assertThat(session.signals().warnings())
          .anyMatch(words -> words.contains("a key that the browser does not give out"));
    }
    int visits = site.requests().size();

    try (Session session = runner().open(Scenario.at(site.origin()), QUICK.resumeLogin(file))) {
      assertThat(script(session, "show()")).contains(WHOLE);
      assertThat(site.requests()).as("filling the storage loads no page").hasSize(visits + 1);
      failure(session, Action.back(), ErrorCodes.ACTION_INVALID);
    }
  }

  @Test
  void anOriginThatTheTabHasLeftIsSavedToo() {
    Path file = folder.resolve("login.json");
    try (Session session = openQuickly(PAGE)) {
      script(session, "fill()");
      perform(session, Action.navigate(site.stranger()));
      session.saveLogin(file);
      assertThat(effectsOf(session.perform(Action.pause(Duration.ZERO))))
          .as("no tab has opened")
          .isEmpty();
    }

    try (Session session = runner().open(Scenario.at(site.origin()), QUICK.resumeLogin(file))) {
      assertThat(script(session, "show()")).contains(WHOLE.substring(WHOLE.indexOf(',')));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1-indexed-session.json", "v2-session.json"})
  void aFrozenSampleOfEachFormatResumes(String name) throws IOException {
    site.home(PAGE);
    String sample =
        Files.readString(
            Repository.file("diwall-core/src/test/resources/io/diwall/core/state/" + name));
    Path file =
        Files.writeString(
            folder.resolve(name), sample.replace("https://wiki.example", site.origin()));

    try (Session session = runner().open(Scenario.at(site.origin()), QUICK.resumeLogin(file))) {
      assertThat(
              script(
                  session,
                  "store('loose').then(all => done(all.get('user'))).then(user => localStorage.site"
                      + " + ', ' + user.name)"))
          .contains("of the site, grace");
    }
  }
}
