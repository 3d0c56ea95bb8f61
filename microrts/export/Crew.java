package stratagem.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rts.units.Unit;

/** The units that one `harvest` or `moveOnceToCoord` has taken on. */
final class Crew {
    /** For `moveOnceToCoord`: a member has arrived, so the command is spent. */
    boolean arrived;

    /** Members are served in the hash order of their IDs, which decides who gets a cell. */
    private final Map<Long, Unit> members = new HashMap<>();
    private Turn checked;

    /** Drops the dead, and finds the others in this turn's state. */
    void muster(Turn turn) {
        if (checked == turn || members.isEmpty()) {
            return;
        }
        checked = turn;
        List<Long> living = new ArrayList<>();
        for (Unit unit : turn.own) {
            if (members.replace(unit.getID(), unit) != null) {
                living.add(unit.getID());
            }
        }
        members.keySet().retainAll(living);
    }

    void enlist(Unit unit, int limit) {
        if (members.size() < limit) {
            members.put(unit.getID(), unit);
        }
    }

    void disband() {
        arrived = true;
        members.clear();
    }

    boolean contains(Unit unit) {
        return members.containsKey(unit.getID());
    }

    List<Unit> members() {
        return new ArrayList<>(members.values());
    }
}
