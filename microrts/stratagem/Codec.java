package stratagem;

import java.io.IOException;
import java.util.List;
import rts.GameState;
import rts.PhysicalGameState;
import rts.Player;
import rts.PlayerAction;
import rts.UnitAction;
import rts.UnitActionAssignment;
import rts.units.Unit;
import rts.units.UnitTypeTable;

/** Maps, states and actions as words. The other half is src/microrts/bridge/codec.rs. */
final class Codec {
    private static final int NO_ACTION = -1;

    private Codec() {}

    /** Fills {@code board}, whose size was read already. New units are numbered after its own. */
    static void readMap(Wire wire, PhysicalGameState board, UnitTypeTable table)
            throws IOException {
        byte[] terrain = wire.readBytes();
        for (int cell = 0; cell < terrain.length; cell++) {
            board.setTerrain(cell % board.getWidth(), cell / board.getWidth(), terrain[cell]);
        }
        board.addPlayer(new Player(0, wire.readInt()));
        board.addPlayer(new Player(1, wire.readInt()));
        Unit.next_ID = 0;
        for (int left = wire.readInt(); left > 0; left--) {
            long id = wire.readInt();
            Unit unit = new Unit(id, wire.readInt(), table.getUnitType(wire.readInt()),
                    wire.readInt(), wire.readInt(), wire.readInt());
            unit.setHitPoints(wire.readInt());
            board.addUnit(unit);
        }
    }

    static Wire.Message putState(Wire.Message message, GameState state) {
        List<Unit> units = state.getUnits();
        message.put(state.getTime());
        message.put(state.getPlayer(0).getResources()).put(state.getPlayer(1).getResources());
        message.put(units.size());
        for (Unit unit : units) {
            message.put((int) unit.getID()).put(unit.getPlayer()).put(unit.getType().ID);
            message.put(unit.getX()).put(unit.getY());
            message.put(unit.getResources()).put(unit.getHitPoints());
            UnitActionAssignment pending = state.getActionAssignment(unit);
            if (pending == null) {
                message.put(NO_ACTION);
            } else {
                putAction(message, pending.action).put(pending.time);
            }
        }
        return message;
    }

    /** A bot can ask for anything, such as a move in no direction. */
    static boolean isWellFormed(UnitAction action) {
        int type = action.getType();
        if (type == UnitAction.TYPE_NONE || type == UnitAction.TYPE_ATTACK_LOCATION) {
            return true;
        }
        return type > 0 && type < UnitAction.NUMBER_OF_ACTION_TYPES
                && action.getDirection() >= 0 && action.getDirection() < 4;
    }

    /** The type and two arguments. */
    static Wire.Message putAction(Wire.Message message, UnitAction action) {
        message.put(action.getType());
        switch (action.getType()) {
            case UnitAction.TYPE_ATTACK_LOCATION:
                return message.put(action.getLocationX()).put(action.getLocationY());
            case UnitAction.TYPE_PRODUCE:
                return message.put(action.getDirection()).put(action.getUnitType().ID);
            default:
                return message.put(action.getDirection()).put(0);
        }
    }

    static PlayerAction readOrders(Wire wire, GameState state) throws IOException {
        PlayerAction orders = new PlayerAction();
        for (int left = wire.readInt(); left > 0; left--) {
            Unit unit = state.getUnit(wire.readInt());
            orders.addUnitAction(unit, readAction(wire, state.getUnitTypeTable()));
        }
        return orders;
    }

    private static UnitAction readAction(Wire wire, UnitTypeTable table) throws IOException {
        int type = wire.readInt();
        int first = wire.readInt();
        int second = wire.readInt();
        switch (type) {
            case UnitAction.TYPE_ATTACK_LOCATION:
                return new UnitAction(type, first, second);
            case UnitAction.TYPE_PRODUCE:
                return new UnitAction(type, first, table.getUnitType(second));
            default:
                return new UnitAction(type, first);
        }
    }
}
