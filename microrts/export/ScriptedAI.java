package stratagem.export;

import ai.core.AIWithComputationBudget;
import ai.core.ParameterSpecification;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import rts.GameState;
import rts.PlayerAction;

/**
 * A bot that plays the script for the map that it finds itself on.
 *
 * <p>It needs no budget, but the engine's tournaments find only bots of this superclass in a jar.
 * Nothing here uses lambdas or joins strings with +, whose first use in a JVM can take most of a
 * cycle's time.
 */
public abstract class ScriptedAI extends AIWithComputationBudget {
    private static final int CYCLE_MILLIS = 100;

    private final Script fallback;
    private final Map<Long, Script> byMap;
    private final Interpreter[] interpreters = new Interpreter[2];

    /** The keys of `byMap` are those of {@link MapKey}. */
    protected ScriptedAI(Script fallback, Map<Long, Script> byMap) {
        super(CYCLE_MILLIS, -1);
        this.fallback = fallback;
        this.byMap = byMap;
    }

    @Override
    public void reset() {
        Arrays.fill(interpreters, null);
    }

    @Override
    public PlayerAction getAction(int player, GameState state) {
        if (interpreters[player] == null || state.getTime() == 0) {
            interpreters[player] = byMap.getOrDefault(MapKey.of(state), fallback).start();
        }
        Turn turn = new Turn(state, player);
        interpreters[player].decide(turn);
        return turn.finish();
    }

    @Override
    public List<ParameterSpecification> getParameters() {
        return new ArrayList<>();
    }
}
