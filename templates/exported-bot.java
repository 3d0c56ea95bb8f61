{% macro returning(script) -%}
        return Script.{{ script.language }}(
{%- for line in script.lines %}
                "{{ line }}"{% if loop.last %});{% else %},{% endif %}
{%- endfor %}
{%- endmacro -%}

{% if let Some(package) = class.package() -%}
package {{ package }};

{% endif -%}
import ai.core.AI;
import java.util.Map;
import rts.units.UnitTypeTable;
import {{ class.interpreter_package() }}.Script;
import {{ class.interpreter_package() }}.ScriptedAI;

/** Written by `stratagem microrts export`. */
public final class {{ class.simple() }} extends ScriptedAI {
    private static final Script FALLBACK = onOtherMaps();
    private static final Map<Long, Script> BY_MAP = Map.ofEntries(
{%- for (key, _, _) in maps %}
            Map.entry({{ key }}L, onMap{{ loop.index }}()){% if !loop.last %},{% endif %}
{%- endfor %});

    /** The bot takes its unit types from each game's state. */
    public {{ class.simple() }}(UnitTypeTable table) {
        super(FALLBACK, BY_MAP);
    }

    /** A bot that has played no game. */
    @Override
    public AI clone() {
        return new {{ class.simple() }}(null);
    }
{% for (_, name, script) in maps %}
    // {{ name }}
    private static Script onMap{{ loop.index }}() {
        {% call returning(script) %}{% endcall %}
    }
{% endfor %}
    private static Script onOtherMaps() {
        {% call returning(fallback) %}{% endcall %}
    }
}
