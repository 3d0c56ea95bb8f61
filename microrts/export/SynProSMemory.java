package stratagem.export;

import java.util.HashMap;
import java.util.Map;

/** What a SynProS script remembers during a game. */
final class SynProSMemory {
    /** For each unit's ID, the name of the command that last gave it an action. */
    final Map<Long, String> lastCommand = new HashMap<>();
    /** By statement. */
    final Crew[] crews;
    /** Goes up with each cycle and each order. Within a moment, running again changes nothing. */
    long moment;

    SynProSMemory(int statements) {
        crews = new Crew[statements];
        for (int index = 0; index < statements; index++) {
            crews[index] = new Crew();
        }
    }
}
