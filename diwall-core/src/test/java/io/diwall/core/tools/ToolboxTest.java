package io.diwall.core.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.diwall.RunListener;
import io.diwall.Runner;
import io.diwall.Toolbox;
import io.diwall.Toolbox.Reply;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the toolbox as a model does: JSON in, and marks read from the replies. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
class ToolboxTest extends BrowserTest {
  /** No sanitiser would take these words for a secret. */
  private static final String PHRASE = "walnut ferry";

  private static final String MAKER =
      "<button onclick=\"n.textContent++; k.textContent='"
          + PHRASE
          + "'\">Create</button><p id=n>0</p><p role=status id=k class=ink></p>";

  private static final List<String> HEARD = new CopyOnWriteArrayList<>();
  private static final Runner RUNNER =
      builder()
          .timeout(Duration.ofSeconds(3))
          .addHook(
              request ->
                  request.description().contains("Delete all")
                      ? Optional.of("the user said no")
                      : Optional.empty())
          .addListener(
              new RunListener() {
                @Override
                public void stepStarted(String operationId, int index, String description) {
                  HEARD.add(description);
                }
              })
          .build();

  private Toolbox toolbox = Diwall.toolbox(RUNNER).build();
  private final StringBuilder replies = new StringBuilder();
  private String page = "";

  @AfterEach
  void closeToolbox() {
    toolbox.close();
  }

  @AfterAll
  static void closeRunner() {
    RUNNER.close();
  }

  @Test
  void theWholeListFitsIn9000CharactersAndEachSchemaIsValid() {
    List<Toolbox.Tool> tools = Diwall.toolbox(RUNNER).allowScripts().allowImages().build().tools();
    var metaSchema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(SchemaLocation.of("https://json-schema.org/draft/2020-12/schema"));

    assertThat(tools.stream().map(Toolbox.Tool::toJson).toList().toString())
        .hasSizeLessThanOrEqualTo(9_000);
    assertThat(tools)
        .allSatisfy(
            tool -> assertThat(metaSchema.validate(Evidence.json(tool.inputSchema()))).isEmpty());
    assertThat(tools)
        .filteredOn(Toolbox.Tool::isReadOnly)
        .extracting(Toolbox.Tool::name)
        .containsExactly("observe", "list_secrets");
  }

  @Test
  void secretsAreListedAndTypedByNameOnTheirOwnOriginOnly() {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<button onclick='o.textContent=pw.value'>Echo</button><p id=o class=ink></p>");
    done("open", "{'url':'%s'}", url);

    assertThat(done("list_secrets", "")).isEqualTo("\"password\" for " + site.origin());
    assertThat(failed("fill", "{'mark':%d,'text':'guessed-word'}", markOf("Password")))
        .contains("fill_secret")
        .doesNotContain("guessed-word");
    assertThat(failed("fill_secret", "{'mark':%d,'name':'pasword'}", markOf("Password")))
        .contains("holds: password");
    done("fill_secret", "{'mark':%d,'name':'password'}", markOf("Password"));
    assertArrived(SECRET);
    assertThat(done("click", "{'mark':%d}", markOf("Echo"))).contains("<secret_redige>");
    assertThat(done("observe", "{'search':'%s'}", SECRET.substring(0, 4)))
        .contains("No line matches");

    toolbox.close();
    toolbox = Diwall.toolbox(RUNNER).build();
    done("open", "{'url':'%s'}", site.stranger());
    assertThat(done("list_secrets", "{}")).contains("no secret for this site");
    failed("fill_secret", "{'mark':%d,'name':'password'}", markOf("Password"));
    assertThat(site.typedAt(site.stranger())).isEmpty();
    assertNowhere(SECRET);
  }

  @Test
  void aTokenThatAClickRevealsIsStoredUnseenAndCanBeTypedLater() {
    show(MAKER + "<label>API key <input></label>");

    assertThat(
            done("click", "{'mark':%d,'store':{'name':'key','role':'status'}}", markOf("Create")))
        .contains("stored key");
    done("fill_secret", "{'mark':%d,'name':'key'}", markOf("API key"));

    assertThat(stored("key")).isEqualTo(PHRASE);
    assertArrived(PHRASE);
    assertNowhere(PHRASE);
  }

  @Test
  void aHiddenTokenStaysHiddenAndOutOfTheVault() {
    show(MAKER);

    assertThat(done("click", "{'mark':%d,'hide':{'css':'#k'}}", markOf("Create")))
        .contains("\"1\"");
    done("observe", "{'scope':'page'}");

    assertThat(done("list_secrets", "{}").lines()).hasSize(1);
    assertNowhere(PHRASE);
  }

  @Test
  void aTokenOnTheVeryFirstPageIsStoredUnseen() {
    done(
        "open",
        "{'url':'%s','store':{'name':'key','label':'Phrase'}}",
        site.home("<label>Phrase <input class=ink value='" + PHRASE + "'></label>"));

    assertThat(stored("key")).isEqualTo(PHRASE);
    assertNowhere(PHRASE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'store':{'name':'key','label':'Key'}", "'hide':{'role':'alert'}"})
  void aWrongGuessOfTheTokensPlaceKeepsThePageOutOfTheReply(String guess) {
    show(MAKER);

    assertThat(failed("click", "{'mark':%d,%s}", markOf("Create"), guess))
        .startsWith("Done: click")
        .contains("call store_secret with another place");
    assertThat(done("store_secret", "{'name':'key','role':'status'}")).contains("\"1\"");

    assertThat(stored("key")).isEqualTo(PHRASE);
    assertThat(replies).doesNotContain("walnut");
  }

  @Test
  void aTokenBehindAConfirmationIsStoredWithTheAnswer() {
    show(MAKER.replace("n.textContent++;", "if (confirm('Sure?'))"));
    String store = "'store':{'name':'key','role':'status'}";

    assertThat(done("click", "{'mark':%d,%s}", markOf("Create"), store))
        .contains("Give answer_dialog the same store", "\"Sure?\"");
    done("answer_dialog", "{'accept':true,%s}", store);

    assertThat(stored("key")).isEqualTo(PHRASE);
    assertNowhere(PHRASE);
  }

  @Test
  void scriptsAndImagesAreOffUnlessTheHostTurnsThemOn() {
    show("");
    assertThat(failed("evaluate", "{'script':'6*7'}")).contains("has not turned scripts on");
    assertThat(failed("open", "{'url':'javascript:6*7'}")).contains("Only http");
    assertThat(failed("observe", "{'image':true}")).contains("no argument \"image\"");
    toolbox.close();

    toolbox = Diwall.toolbox(RUNNER).allowScripts().allowImages().build();
    show("");
    assertThat(done("evaluate", "{'script':'6*7'}")).contains("Value: \"42\"");
    assertThat(toolbox.call("observe", "{\"image\":true}").image()).isPresent();
    assertThat(toolbox.call("observe", null).image()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          clik | {} | The tools are: open, observe, click,
          click | {'mark':1} | Call open with a url first
          open | {'url': | not valid JSON. Send one object for open(url: string
          open | ['hunter2'] | open must be an object
          open | {} | url is missing
          open | {'url':'hunter2.example'} | such as https://example.org/
          open | {'link':'hunter2'} | open has no argument "link"
          click | {'mark':'hunter2'} | mark must be an integer
          click | {'mark':1,'text':'hunter2'} | exactly one of mark, text
          click | {'mark':1,'how':'hunter2'} | how must be one of click, double
          click | {'mark':1,'store':{'css':'b'}} | name is missing
          click | {'mark':1,'store':{'name':'k'}} | exactly one of label, role, css
          click | {'mark':1,'hide':{'css':'[value^=hunter2]'}} | css takes tags
          fill | {'mark':1} | exactly one of text, options, files
          fill | {'mark':0,'text':'hunter2'} | at least 1
          go | {'accept':false} | These arguments are those of answer_dialog.
          go | {'to':'tab'} | tab is missing
          """)
  void aMalformedCallSaysWhatToCorrectAndQuotesNoValue(String tool, String arguments, String help) {
    assertThat(failed(tool, "%s", arguments)).contains(help).doesNotContain("hunter2");
    assertThat(toolbox.session()).isEmpty();
  }

  @Test
  void theHabitsOfSmallModelsAreUnderstood() {
    show(
        "<form action=/sent><label>Query <input name=q value=old></label></form><label><input"
            + " type=checkbox>Agree</label>");

    assertThat(
            done(
                "click",
                "{'mark':'[%d]','text':'','how':'','drag_to':0,'store':{'name':'','css':null},'hide':{}}",
                markOf("Agree")))
        .contains("(checked)");
    done("press", "{'mark':%d,'key':'ctrl+a','text':''}", markOf("Query"));
    done("press", "{'text':'new'}");
    done("press", "{'key':'return'}");

    Eventually.holds(
        () ->
            assertThat(site.requestsTo("/sent"))
                .extracting(Site.Request::uri)
                .containsExactly("/sent?q=new"));
    assertThat(done("fill", "{'mark':%d,'text':'','options':[]}", markOf("Query")))
        .doesNotContain("= \"new\"");
  }

  @Test
  void aHookRefusesByWhatTheMarkNamesAndTheListenerHearsOfIt() {
    show("<button onclick=\"o.textContent='Gone'\">Delete all</button><p id=o>Kept</p>");

    assertThat(failed("click", "{'mark':%d}", markOf("Delete all")))
        .contains("the user said no", "tell the user", "\"Kept\"");
    assertThat(HEARD).anySatisfy(step -> assertThat(step).contains("button \"Delete all\""));
  }

  @Test
  void aDialogWaitsForTheModelAndCannotBeAnsweredUnread() {
    show("<button onclick=\"o.textContent='Hello '+prompt('Who?')\">Greet</button><p id=o></p>");
    int greet = markOf("Greet");

    assertThat(failed("answer_dialog", "{'accept':true}")).contains("No dialog was waiting");
    assertThat(done("click", "{'mark':%d}", greet)).contains("waits for an answer: \"Who?\"");
    assertThat(failed("click", "{'mark':%d}", greet)).contains("Call answer_dialog first");
    assertThat(done("answer_dialog", "{'accept':'True','text':'Ada'}")).contains("Hello Ada");
    done("click", "{'mark':%d}", greet);
    assertThat(done("answer_dialog", "{'accept':false}")).contains("Hello null");
  }

  @Test
  void aReplyWithoutThePageDoesNotLetTheNextDialogBeAnsweredUnread() {
    show("<button onclick=\"confirm('Sure?')\">Create</button>");
    int create = markOf("Create");
    done("click", "{'mark':%d}", create);

    assertThat(failed("answer_dialog", "{'accept':true,'hide':{'css':'#wrong'}}"))
        .contains("The page is left out")
        .doesNotContain("page below");

    assertThat(failed("answer_dialog", "{'accept':true}")).contains("No dialog was waiting");
    assertThat(done("click", "{'mark':%d}", create)).contains("waits for an answer");
  }

  @Test
  void tabsAndHistory() {
    site.page("/second", "<h1>Second</h1><a href=/third>Next</a>");
    site.page("/third", "<h1>Third</h1>");
    show("<a href=/second target=_blank>Pop</a>");

    assertThat(done("click", "{'mark':%d}", markOf("Pop"))).contains("tab 2 opened", "\"Second\"");
    assertThat(done("click", "{'text':'Next'}")).contains("\"Third\"");
    assertThat(done("go", "{'to':'back'}")).contains("\"Second\"");
    assertThat(done("go", "{'to':'tab','tab':1}")).contains("Order 4821");
    assertThat(done("go", "{'to':'close_tab'}")).contains("\"Second\"");
    assertThat(done("open", "{'url':'%s/third','new_tab':true}", site.origin()))
        .contains("tab 3 (this one)", "\"Third\"");
  }

  @Test
  void listsUploadsAndDownloads() {
    site.route("/list.csv", exchange -> Site.reply(exchange, 200, "text/csv", "a,b"));
    show(
        "<select aria-label=Size><option>S<option>M</select><input type=file aria-label=File"
            + " onchange='o.textContent=`Got ${files[0].name}`'><a href=/list.csv"
            + " download>Export</a><p id=o></p>");

    assertThat(done("fill", "{'mark':%d,'options':'M'}", markOf("Size"))).contains("= \"M\"");
    assertThat(failed("fill", "{'mark':%d,'files':['../../../pom.xml']}", markOf("File")))
        .contains("upload folder");
    assertThat(done("fill", "{'mark':%d,'files':['junit-platform.properties']}", markOf("File")))
        .contains("Got junit-platform");
    assertThat(done("click", "{'mark':%d,'how':'download'}", markOf("Export")))
        .containsPattern("Effect: .*list.csv");
  }

  @Test
  void everyReplyKeepsToTheBoundAndTheRestOfALongPageCanBeReached() {
    toolbox = Diwall.toolbox(RUNNER).maxCharacters(2_000).build();
    show(
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    "<div style=font-size:6px>Row "
                        + i
                        + " of a long list <a href=#>Edit "
                        + i
                        + "</a></div>")
            .collect(Collectors.joining()));

    List<String> texts =
        List.of(
            page,
            done("observe", "{'scope':'page','part':2}"),
            done("observe", "{'search':'row 377'}"),
            done("scroll", "{'mark':%d}", markOf("Edit 377")),
            done("scroll", "{'pixels':-100}"),
            done("wait", "{'text':'Row 399 of'}"),
            failed("click", "{'text':'Edit'}"));

    assertThat(texts).allSatisfy(text -> assertThat(text).hasSizeLessThanOrEqualTo(2_000));
    assertThat(texts.get(1)).contains("Part 2 of");
    assertThat(texts.get(3)).doesNotContain("\"Row 0 of");
  }

  @Test
  void afterTheSessionHasExpiredOpenStartsAnother() {
    try (Runner impatient = builder().sessionIdleLimit(Duration.ofSeconds(2)).build()) {
      toolbox = Diwall.toolbox(impatient).build();
      show("");
      Path report = toolbox.session().orElseThrow().report();
      Eventually.holds(() -> assertThat(report).exists());

      assertThat(failed("observe", "{}")).contains("Call open to start a new one");
      assertThat(done("open", "{'url':'%s'}", site.origin())).contains("Order 4821");
    }
  }

  private void show(String html) {
    done("open", "{'url':'%s'}", site.home(html));
  }

  private int markOf(String name) {
    return Replies.mark(page, name);
  }

  private String done(String tool, String arguments, Object... values) {
    return call(false, tool, arguments.formatted(values));
  }

  private String failed(String tool, String arguments, Object... values) {
    return call(true, tool, arguments.formatted(values));
  }

  /** Single quotes stand for double ones. */
  private String call(boolean error, String tool, String arguments) {
    Reply reply = toolbox.call(tool, arguments.replace('\'', '"'));
    assertThat(reply.isError()).as(reply.text()).isEqualTo(error);
    replies.append(reply.text()).append('\n');
    page = reply.text().contains("Address: ") ? reply.text() : page;
    return reply.text();
  }

  private void assertNowhere(String secret) {
    Path directory = toolbox.session().orElseThrow().directory();
    toolbox.close();
    assertThat(replies).doesNotContain(secret.substring(0, 6));
    assertClean(directory, secret);
  }
}
