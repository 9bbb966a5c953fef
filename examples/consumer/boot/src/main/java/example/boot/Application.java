package example.boot;

import example.plain.Login;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Logs in from a fat jar, where Playwright's driver lies in a jar inside a jar. */
@SpringBootApplication
public class Application {
  public static void main(String[] args) {
    SpringApplication.run(Application.class, args);
  }

  @Bean
  CommandLineRunner logIn() {
    return args -> {
      Login.run(args.length > 1 ? Diwall.runner().disableDriverCache() : Diwall.runner(), Path.of(args[0]));
    };
  }
}
