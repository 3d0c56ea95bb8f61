package stratagem.export;

import java.util.List;
import rts.units.Unit;

/** The control flow of SynProS. */
final class SynProS implements Interpreter {
    private final Script script;
    private final SynProSMemory memory;
    /** For each statement, the moment at which it last ran for all units, and a test's answer. */
    private final long[] ranAt;
    private final boolean[] answers;
    private SynProSCommands commands;
    private SynProSConditions conditions;

    SynProS(Script script) {
        this.script = script;
        memory = new SynProSMemory(script.size());
        ranAt = new long[script.size()];
        answers = new boolean[script.size()];
    }

    @Override
    public void decide(Turn turn) {
        memory.moment++;
        commands = new SynProSCommands(turn, memory);
        conditions = new SynProSConditions(turn, memory);
        for (Statement statement : script.statements) {
            if (statement.form == Statement.Form.LOOP) {
                for (Unit u : turn.own) {
                    run(statement.body, u);
                }
            } else {
                run(List.of(statement), null);
            }
        }
    }

    /** `u` is null outside a loop. */
    private void run(List<Statement> block, Unit u) {
        for (Statement statement : block) {
            Unit subject = heedsU(statement.call) ? u : null;
            boolean isDue = subject != null || ranAt[statement.index] != memory.moment;
            ranAt[statement.index] = memory.moment;
            if (statement.form == Statement.Form.BRANCH) {
                if (isDue) {
                    answers[statement.index] = conditions.holds(statement.call, subject);
                }
                boolean passes = answers[statement.index] != statement.negated;
                run(passes ? statement.body : statement.otherwise, u);
            } else if (isDue) {
                commands.perform(statement, subject);
            }
        }
    }

    private static boolean heedsU(Call call) {
        return call.endsWithU()
                && !call.name.startsWith("HaveQtd")
                && !List.of("train", "cluster", "IsPlayerInPosition").contains(call.name);
    }
}
