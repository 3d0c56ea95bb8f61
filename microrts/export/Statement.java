package stratagem.export;

import java.util.ArrayList;
import java.util.List;

/** A node of a script's syntax tree, in either language. */
final class Statement {
    enum Form { COMMAND, LOOP, BRANCH }

    final Form form;
    /** Its place in reading order, under which an interpreter remembers things about it. */
    final int index;
    /** The command or the condition; null for a loop. */
    final Call call;
    final boolean negated;
    final List<Statement> body = new ArrayList<>();
    final List<Statement> otherwise = new ArrayList<>();

    Statement(String line, int index) {
        this.index = index;
        form = line.startsWith("for(")
                ? Form.LOOP
                : line.startsWith("if") ? Form.BRANCH : Form.COMMAND;
        call = form == Form.LOOP ? null : new Call(line);
        negated = line.startsWith("if not ");
    }
}
