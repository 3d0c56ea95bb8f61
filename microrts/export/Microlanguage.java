package stratagem.export;

import java.util.Arrays;
import java.util.List;
import rts.units.Unit;

/**
 * The control flow of the Microlanguage: one pass assigns commands to units, busy ones too, and
 * then the idle units carry theirs out.
 *
 * <p>During a pass the board stands still, the budget only falls and the counts only rise. So a
 * command that did not apply to a unit never will, a test of a unit keeps its answer, and a loop
 * that has just assigned nothing need not run again. That keeps nested loops cheap.
 */
final class Microlanguage implements Interpreter {
    private static final byte NO = 1;
    private static final byte YES = 2;
    private static final int OUTSIDE_LOOPS = -1;

    private final Script script;
    /** For each loop, the number of assignments when it last started. */
    private final int[] startedAt;
    /** For each own unit and each statement: 0, or the answer that it gave in this pass. */
    private byte[][] answers;
    private Turn turn;
    private Assignments assignments;

    Microlanguage(Script script) {
        this.script = script;
        startedAt = new int[script.size()];
    }

    @Override
    public void decide(Turn now) {
        turn = now;
        assignments = new Assignments(turn);
        answers = new byte[turn.own.size()][script.size()];
        Arrays.fill(startedAt, -1);
        run(script.statements, OUTSIDE_LOOPS);
        assignments.carryOut();
    }

    /** `rank` is the place of `u` among the own units. */
    private void run(List<Statement> block, int rank) {
        for (Statement statement : block) {
            if (statement.form == Statement.Form.LOOP) {
                repeat(statement);
            } else if (statement.form == Statement.Form.BRANCH) {
                run(holds(statement, rank) ? statement.body : statement.otherwise, rank);
            } else if (rank == OUTSIDE_LOOPS) {
                // A `build` looks at the budget before it looks for its unit.
                if (!statement.call.name.equals("build") || assignments.canPay(statement.call)) {
                    throw noUnit();
                }
            } else if (answers[rank][statement.index] != NO) {
                assignments.offer(statement.call, turn.own.get(rank));
                // A strike can change what the other commands of close combat see.
                answers[rank][statement.index] = CloseCombat.has(statement.call) ? 0 : NO;
            }
        }
    }

    private void repeat(Statement loop) {
        if (startedAt[loop.index] != assignments.size()) {
            startedAt[loop.index] = assignments.size();
            for (int rank = 0; rank < turn.own.size(); rank++) {
                run(loop.body, rank);
            }
        }
    }

    private boolean holds(Statement branch, int rank) {
        Call call = branch.call;
        switch (call.name) {
            case "HasNumberOfUnits": return assignments.count(call.word(0)) >= call.number(1);
            case "HasLessNumberOfUnits": return assignments.count(call.word(0)) < call.number(1);
            case "HaveQtdUnitsAttacking": return assignments.count("attack") >= call.number(0);
            case "HasNumberOfWorkersHarvesting":
                return assignments.count("harvest") >= call.number(0);
            default: break;
        }
        if (rank == OUTSIDE_LOOPS) {
            return holdsOnBoard(call, null);
        }
        if (answers[rank][branch.index] == 0) {
            answers[rank][branch.index] = holdsOnBoard(call, turn.own.get(rank)) ? YES : NO;
        }
        return answers[rank][branch.index] == YES;
    }

    private boolean holdsOnBoard(Call call, Unit u) {
        List<Unit> enemies = turn.enemies;
        if (call.name.equals("OpponentHasNumberOfUnits")) {
            return Units.count(enemies, call.word(0)) >= call.number(1);
        }
        if (u == null) {
            throw noUnit();
        }
        switch (call.name) {
            case "HasUnitWithinDistanceFromOpponent":
                return Units.firstWithin(enemies, u, call.number(0)) != null;
            case "OpponentHasUnitInPlayerRange":
                return Units.firstWithin(enemies, u, u.getAttackRange()) != null;
            case "HasUnitInOpponentRange": return Units.anyReaches(enemies, u);
            case "HasUnitThatKillsInOneAttack":
                return u.getMaxDamage() >= Units.fewestHitPoints(enemies);
            case "OpponentHasUnitThatKillsUnitInOneAttack":
                return Units.mostDamage(enemies) >= u.getHitPoints();
            case "is": return Units.is(u, call.word(0));
            case "isBuilder": return Units.is(u, "Worker");
            case "canAttack": return u.getType().canAttack;
            case "canHarvest": return u.getType().canHarvest;
            default: throw call.unknown();
        }
    }

    private static IllegalStateException noUnit() {
        return new IllegalStateException("`u` is used outside every `for`");
    }
}
