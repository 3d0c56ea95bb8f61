package stratagem.export;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command or a condition: a function's name and its arguments. */
final class Call {
    private static final Pattern FORM = Pattern.compile("(\\w+)\\(([-\\w,]*)\\)");

    final String name;
    private final String[] arguments;

    /** The innermost call in a line of a script. */
    Call(String line) {
        Matcher call = FORM.matcher(line);
        if (!call.find()) {
            throw new IllegalArgumentException("no command or condition in: ".concat(line));
        }
        name = call.group(1);
        arguments = call.group(2).split(",");
    }

    String word(int index) {
        return arguments[index];
    }

    int number(int index) {
        return Integer.parseInt(arguments[index]);
    }

    boolean endsWithU() {
        return arguments[arguments.length - 1].equals("u");
    }

    IllegalArgumentException unknown() {
        return new IllegalArgumentException("no such function: ".concat(name));
    }
}
