package stratagem.export;

import java.util.ArrayList;
import java.util.List;

/** A script, read from the lines that `stratagem microrts convert --to indented` prints. */
public final class Script {
    private static final int INDENT = 4;
    private static final List<String> WITHOUT_EFFECT = List.of("e", "(e)", "}");

    final List<Statement> statements = new ArrayList<>();
    private final boolean isSynProS;
    private int size;

    private Script(boolean isSynProS, String[] lines) {
        this.isSynProS = isSynProS;
        // The block that is open at each depth.
        List<List<Statement>> open = new ArrayList<>(List.of(statements));
        for (String line : lines) {
            String code = line.stripLeading();
            int depth = (line.length() - code.length()) / INDENT;
            open.subList(depth + 1, open.size()).clear();
            List<Statement> block = open.get(depth);
            if (code.contains("else")) {
                open.add(block.get(block.size() - 1).otherwise);
            } else if (!WITHOUT_EFFECT.contains(code)) {
                Statement statement = new Statement(code, size++);
                block.add(statement);
                open.add(statement.body);
            }
        }
    }

    public static Script synpros(String... lines) {
        return new Script(true, lines);
    }

    public static Script microlanguage(String... lines) {
        return new Script(false, lines);
    }

    /** The number of statements, inner ones included. */
    int size() {
        return size;
    }

    /** An interpreter for one side of one game. */
    Interpreter start() {
        return isSynProS ? new SynProS(this) : new Microlanguage(this);
    }
}
