package stratagem.export;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rts.UnitAction;
import rts.units.Unit;
import util.Pair;

/** The Microlanguage's extra commands, which time a fighter's actions against the enemy's. */
final class CloseCombat {
    private static final Set<String> COMMANDS =
            Set.of("strike", "hold", "ambush", "stalk", "keepDistance");
    private static final int ATTACK_TIME = 5;
    /** How far beyond its range a unit watches an enemy in `stalk`. */
    private static final int STALKING_MARGIN = 3;

    private final Turn turn;
    private final List<Pair<Unit, UnitAction>> decided = new ArrayList<>();
    private final Set<Integer> steppedTo = new HashSet<>();
    /** Those that are not as good as dead; null until a command asks. */
    private List<Foe> foes;

    CloseCombat(Turn turn) {
        this.turn = turn;
    }

    static boolean has(Call command) {
        return COMMANDS.contains(command.name);
    }

    /** Fixes the action of an idle fighter, if the command applies. */
    boolean decide(Call call, Unit u) {
        if (foes == null) {
            foes = new ArrayList<>();
            for (Unit enemy : turn.enemies) {
                Foe foe = new Foe(turn, enemy);
                if (enemy.getType().canAttack && foe.hitPoints > 0) {
                    foes.add(foe);
                }
            }
        }
        UnitAction action = action(call, u);
        return action != null && decided.add(new Pair<>(u, action));
    }

    void giveOrders() {
        for (Pair<Unit, UnitAction> order : decided) {
            turn.give(order.m_a, order.m_b);
        }
    }

    private UnitAction action(Call call, Unit u) {
        switch (call.name) {
            case "strike": return strike(u);
            case "hold": return hold(u);
            case "stalk": return stalk(u);
            case "ambush": return isPinned(u) ? null : ambush(u);
            case "keepDistance": return isPinned(u) ? null : keepDistance(u, call.number(0));
            default: throw call.unknown();
        }
    }

    private UnitAction strike(Unit u) {
        Foe weakest = null;
        for (Foe foe : foes) {
            if (Units.isWithin(u, foe.unit, u.getAttackRange())
                    && foe.staysFor(ATTACK_TIME)
                    && (weakest == null || foe.hitPoints < weakest.hitPoints)) {
                weakest = foe;
            }
        }
        if (weakest == null) {
            return null;
        }
        weakest.hitPoints -= u.getMaxDamage();
        if (weakest.hitPoints <= 0) {
            foes.remove(weakest);
        }
        return Tactics.attack(turn, u, weakest.unit);
    }

    private UnitAction hold(Unit u) {
        int wait = Integer.MAX_VALUE;
        for (Foe foe : foes) {
            if (foe.isMoving && foe.comesWithin(u, u.getAttackRange())) {
                wait = Math.min(wait, foe.timeLeft);
            }
        }
        return waitIfAny(wait);
    }

    private UnitAction stalk(Unit u) {
        int wait = Integer.MAX_VALUE;
        for (Foe foe : foes) {
            int distance = Units.manhattan(u, foe.nextX, foe.nextY);
            boolean closesIn = distance < Units.manhattan(u, foe.unit.getX(), foe.unit.getY());
            boolean isImminent = foe.timeLeft <= ATTACK_TIME || distance == u.getAttackRange() + 2;
            // Waiting only in even cycles keeps two stalkers from waiting for ever.
            boolean choosesSoon = foe.timeLeft == 0 ? turn.time % 2 == 0 : closesIn && isImminent;
            if (choosesSoon && distance <= u.getAttackRange() + STALKING_MARGIN) {
                wait = Math.min(wait, foe.timeLeft + 1);
            }
        }
        return waitIfAny(wait);
    }

    private UnitAction ambush(Unit u) {
        int range = u.getAttackRange();
        for (Direction step : Direction.ALL) {
            for (Foe foe : foes) {
                if (isUsable(u, step)
                        && foe.comesWithin(step.x(u), step.y(u), range)
                        && !foe.comesWithin(u, range)
                        && foe.timeLeft != u.getMoveTime()
                        && foe.timeLeft + foe.unit.getMoveTime() > u.getMoveTime() + ATTACK_TIME) {
                    return move(u, step);
                }
            }
        }
        return null;
    }

    private UnitAction keepDistance(Unit u, int distance) {
        long widest = gap(u.getX(), u.getY());
        if (distance < 0 || widest > (long) distance * distance) {
            return null;
        }
        Direction best = null;
        for (Direction step : Direction.ALL) {
            long gap = gap(step.x(u), step.y(u));
            if (isUsable(u, step) && gap > widest && isSafe(step.x(u), step.y(u))) {
                best = step;
                widest = gap;
            }
        }
        return best == null ? null : move(u, best);
    }

    /** Whether a foe would strike the unit before it could finish a step. */
    private boolean isPinned(Unit u) {
        for (Foe foe : foes) {
            if (foe.comesWithin(u, foe.unit.getAttackRange())
                    && foe.timeLeft + ATTACK_TIME < u.getMoveTime()) {
                return true;
            }
        }
        return false;
    }

    private boolean isSafe(int x, int y) {
        for (Foe foe : foes) {
            if (foe.comesWithin(x, y, foe.unit.getAttackRange())) {
                return false;
            }
        }
        return true;
    }

    /** The least squared distance to where a foe will be. */
    private long gap(int x, int y) {
        long least = Long.MAX_VALUE;
        for (Foe foe : foes) {
            int dx = foe.nextX - x;
            int dy = foe.nextY - y;
            least = Math.min(least, dx * dx + dy * dy);
        }
        return least;
    }

    private boolean isUsable(Unit u, Direction step) {
        return turn.board.isFree(u, step) && !steppedTo.contains(turn.board.neighbour(u, step));
    }

    private UnitAction move(Unit u, Direction step) {
        steppedTo.add(turn.board.neighbour(u, step));
        return new UnitAction(UnitAction.TYPE_MOVE, step.ordinal());
    }

    private static UnitAction waitIfAny(int cycles) {
        return cycles == Integer.MAX_VALUE ? null : new UnitAction(UnitAction.TYPE_NONE, cycles);
    }
}
