import io.diwall.*;
import io.diwall.core.*;
import io.diwall.vision.*;
import io.diwall.watch.*;
import java.time.*;
import static io.diwall.Action.*;
import static io.diwall.Target.*;

Vault vault = io.diwall.jshell.UserVault.open();
Runner runner = Diwall.runner().configureFromEnvironment().vault(vault).build();
