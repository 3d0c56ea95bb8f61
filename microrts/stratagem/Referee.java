package stratagem;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import rts.PlayerAction;
import rts.UnitAction;
import rts.units.Unit;
import rts.units.UnitTypeTable;
import util.Pair;

/** Plays one game, in the order of the engine's own tournaments. */
final class Referee {
    /** What the engine's tournaments allow beyond the budget. */
    private static final int TOLERANCE_MILLIS = 20;
    private static final int ANALYSIS_MILLIS = 1000;
    private static final int UNTIMED = Integer.MAX_VALUE;
    private static final int NOBODY = -1;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Wire wire;
    private final Watchdog watchdog;
    private final Players players;
    private final int maxCycles;
    private final int budgetMillis;
    private final int overtimeMillis;
    private final boolean watched;
    private final Seat[] seats;
    private final RefereedState state;
    private final PlayerAction[] orders = new PlayerAction[2];
    private final long thread = Thread.currentThread().getId();
    private long startNanos;
    /** A hash of when and where each move was ordered. */
    private long trail;
    private int resigned = NOBODY;
    private int pendingWhenLastSeen = -1;

    Referee(Wire wire, Watchdog watchdog, Players players) throws Exception {
        this.wire = wire;
        this.watchdog = watchdog;
        this.players = players;
        UnitTypeTable table = new UnitTypeTable(
                wire.readInt(), UnitTypeTable.MOVE_CONFLICT_RESOLUTION_CANCEL_BOTH);
        maxCycles = wire.readInt();
        budgetMillis = wire.readInt();
        overtimeMillis = wire.readInt();
        watched = wire.readInt() != 0;
        long idOffset = Integer.toUnsignedLong(wire.readInt());
        seats = new Seat[] {new Seat(wire), new Seat(wire)};
        IndexedBoard board = new IndexedBoard(wire.readInt(), wire.readInt());
        Codec.readMap(wire, board, table);
        Unit.next_ID += idOffset;
        // The official interpreter is the yardstick for results and speed, so it gets no help.
        boolean official = seats[0].isOfficialInterpreter() || seats[1].isOfficialInterpreter();
        state = official ? new RefereedState(board.clone(), table) : new IndexedState(board, table);
    }

    void play() throws Throwable {
        watchdog.gameStarted(this::report, overtimeMillis);
        try {
            prepare();
            startNanos = THREADS.getThreadCpuTime(thread);
            boolean over = false;
            while (!over && state.getTime() < maxCycles) {
                choose();
                if (resigned != NOBODY) {
                    break;
                }
                if (watched) {
                    issueAndShow();
                } else {
                    issue();
                }
                over = state.cycle();
            }
            announceWinner();
        } catch (Throwable failure) {
            watchdog.crashed(Watchdog.describe(failure));
            throw failure;
        }
        watchdog.gameEnded();
        report(wire.begin(Wire.FINISHED).put(winner())).send();
    }

    private void prepare() throws Exception {
        long nextId = Unit.next_ID;
        for (int side = 0; side < 2; side++) {
            // The time for analysis, and as much again for loading the bot's classes.
            time(side, 2 * ANALYSIS_MILLIS);
            seats[side].prepare(players, state, side, budgetMillis, ANALYSIS_MILLIS);
            watchdog.stop();
        }
        Unit.next_ID = nextId;
    }

    private void time(int side, int millis) {
        watchdog.start(side, seats[side].isOfficialInterpreter() ? UNTIMED : millis);
    }

    /** The parent is asked first, so that it thinks while the bots do. */
    private void choose() throws Exception {
        int asked = (seats[0].asksParent(state, 0) ? 1 : 0)
                | (seats[1].asksParent(state, 1) ? 2 : 0);
        if (asked != 0) {
            Codec.putState(wire.begin(Wire.DECIDE).put(asked), state).send();
        }
        for (int side = 0; side < 2; side++) {
            orders[side] = null;
            if (seats[side].needsToThink()) {
                time(side, budgetMillis + TOLERANCE_MILLIS);
                orders[side] = seats[side].think(state, side);
                watchdog.stop();
            }
        }
        for (int side = 0; side < 2; side++) {
            if ((asked >> side & 1) != 0) {
                orders[side] = seats[side].readAnswer(wire, state);
                if (orders[side] == null && resigned == NOBODY) {
                    resigned = side;
                }
            }
        }
    }

    private void issue() {
        for (int side = 0; side < 2; side++) {
            if (orders[side] == null) {
                continue;
            }
            try {
                state.issueSafe(orders[side]);
                orders[side].getActions().forEach(order -> follow(order.m_a, order.m_b));
            } catch (RuntimeException | Error refusal) {
                watchdog.start(side, UNTIMED);
                throw refusal;
            }
        }
    }

    private void follow(Unit unit, UnitAction action) {
        if (action.getType() == UnitAction.TYPE_MOVE) {
            long place = unit.getY() << 10 | unit.getX() << 2 | action.getDirection();
            long step = ((long) state.getTime() << 18 | place) * 0x9e3779b97f4a7c15L;
            trail += step ^ step >>> 32;
        }
    }

    /** Sends the state and the orders of each cycle in which an action has ended or starts. */
    private void issueAndShow() throws IOException {
        List<Pair<Unit, UnitAction>> requests = new ArrayList<>();
        for (PlayerAction chosen : orders) {
            if (chosen != null) {
                // The engine overwrites the pairs that it refuses.
                chosen.getActions().forEach(pair -> requests.add(new Pair<>(pair.m_a, pair.m_b)));
            }
        }
        if (requests.isEmpty() && state.getUnitActions().size() == pendingWhenLastSeen) {
            return;
        }
        Wire.Message frame = Codec.putState(wire.begin(Wire.FRAME), state);
        issue();
        requests.removeIf(request -> state.getUnitAction(request.m_a) == null);
        frame.put(requests.size());
        for (Pair<Unit, UnitAction> request : requests) {
            Unit unit = request.m_a;
            UnitAction action = state.getUnitAction(unit);
            frame.put((int) unit.getID()).put(unit.getPlayer()).put(unit.getX()).put(unit.getY());
            Codec.putAction(frame, Codec.isWellFormed(request.m_b) ? request.m_b : action);
            Codec.putAction(frame, action);
        }
        frame.send();
        pendingWhenLastSeen = state.getUnitActions().size();
    }

    private int winner() {
        return resigned == NOBODY ? state.winner() : 1 - resigned;
    }

    private void announceWinner() throws Exception {
        for (int side = 0; side < 2; side++) {
            if (seats[side].player != null) {
                time(side, ANALYSIS_MILLIS);
                seats[side].player.gameOver(winner());
                watchdog.stop();
            }
        }
    }

    private Wire.Message report(Wire.Message message) {
        long nanos = startNanos == 0 ? 0 : THREADS.getThreadCpuTime(thread) - startNanos;
        message.putLong(nanos).putLong(trail);
        for (int side = 0; side < 2; side++) {
            message.put(state.harvested[side]).put(state.destroyed[side]);
        }
        return Codec.putState(message, state);
    }
}
