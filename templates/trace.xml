<rts.Trace>
<rts.units.UnitTypeTable moveConflictResolutionStrategy="1">
{%- for kind in Kind::VARIANTS.iter().copied() %}
{%- let stats = table.stats(kind.clone()) %}
{%- let (moves, attack_time, harvest_time, sight) = self.traits_of(kind.clone()) %}
<rts.units.UnitType ID="{{ loop.index0 }}" name="{{ kind }}" cost="{{ stats.cost }}" hp="{{ stats.hit_points }}" minDamage="{{ stats.damage }}" maxDamage="{{ stats.damage }}" attackRange="{{ stats.range }}" produceTime="{{ stats.produce_time }}" moveTime="{{ stats.move_time }}" attackTime="{{ attack_time }}" harvestTime="{{ harvest_time }}" returnTime="10" harvestAmount="1" sightRadius="{{ sight }}" isResource="{{ kind == Kind::Resource }}" isStockpile="{{ kind == Kind::Base }}" canHarvest="{{ kind == Kind::Worker }}" canMove="{{ moves }}" canAttack="{{ moves }}">
{%- for product in Kind::VARIANTS %}
{%- if product.producer() == Some(kind.clone()) %}<produces type="{{ product }}"/>{% endif %}
{%- endfor %}
{%- if let Some(producer) = kind.producer() %}<producedBy type="{{ producer }}"/>{% endif -%}
</rts.units.UnitType>
{%- endfor %}
</rts.units.UnitTypeTable>
<entries>
{{ entries|safe }}</entries>
</rts.Trace>
