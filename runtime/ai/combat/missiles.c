// A projectile flies straight to where its target was, on that target's platform. It ends there,
// or sooner against a wall or the target.
#include "runtime/ai/combat/combat.h"

static const double graze_m = 0.3;      // Beside a body, at which a projectile still strikes it.
static const double stand_off_m = 0.05; // A blast is this far in front of the wall that it met.

bool cb_missile_launch(cb_bot_turn *turn, const cb_ai_move *move, cb_vec3 aim)
{
    const cb_bot_view *target = cb_attack_target(turn);
    const cb_vec3 from = cb_view_chest(cb_own_view(turn));
    cb_missile *missiles = cb_fighter_of(turn)->missiles;
    for (uint32_t i = 0; i < CB_MAX_MISSILES; i++) {
        if (!missiles[i].move) {
            missiles[i] = (cb_missile){.move = move,
                                       .target = target->id,
                                       .from = cb_bot_spot_at(turn->bots, target->platform, from),
                                       .to = cb_bot_spot_at(turn->bots, target->platform, aim)};
            cb_fighter_of(turn)->has_missiles = true;
            return true;
        }
    }
    return false;
}

static void explode(cb_bot_turn *turn, cb_missile *missile, cb_vec3 at, const cb_vec3 *struck_from)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    const cb_bot_view *target = cb_living_view(turn->bots, missile->target);
    fighter->blast = (cb_blast){missile->move, missile->target, at};
    fighter->has_landed_missile = true;
    if (target && (struck_from || cb_blast_covers(turn->bots, &fighter->blast, target))) {
        cb_attack_land(turn, missile->move, target, struck_from ? *struck_from : at);
    } else {
        cb_attack_miss(turn, missile->target, "out_of_reach");
    }
    missile->move = NULL;
}

static void fly(cb_bot_turn *turn, cb_missile *missile)
{
    cb_vec3 from, to;
    if (!cb_bot_spot_locate(turn->bots, missile->from, &from) ||
        !cb_bot_spot_locate(turn->bots, missile->to, &to)) {
        missile->move = NULL;
        return;
    }
    const cb_vec3 way = cb_direction_or(cb_sub(to, from), (cb_vec3){0, -1, 0});
    const cb_vec3 start = cb_add(from, cb_scale(way, missile->flown_m));
    const double left_m = CB_MAX(cb_distance(from, to) - missile->flown_m, 0);
    double step_m = CB_MIN(missile->move->speed_m_s * turn->dt_s, left_m);
    bool ends = step_m == left_m;

    cb_collision_hit wall = {.struct_size = sizeof wall};
    if (cb_moment_cast(&turn->bots->moment, start, cb_add(start, cb_scale(way, step_m)), 0,
                       &wall) == CB_OK &&
        wall.blocked) {
        step_m = CB_MAX(wall.distance_m - stand_off_m, 0);
        ends = true;
    }
    const cb_bot_view *target = cb_living_view(turn->bots, missile->target);
    if (target) {
        const cb_vec3 chest = cb_view_chest(target);
        const double along_m = cb_dot(cb_sub(chest, start), way);
        const cb_vec3 nearest = cb_add(start, cb_scale(way, CB_CLAMP(along_m, 0, step_m)));
        if (cb_distance(nearest, chest) <= target->radius_m + graze_m) {
            explode(turn, missile, nearest, &start);
            return;
        }
    }
    missile->flown_m += step_m;
    if (ends) {
        explode(turn, missile, cb_add(start, cb_scale(way, step_m)), NULL);
    }
}

// A turn deals one blow, so when one lands the rest wait for the next.
void cb_missiles_fly(cb_bot_turn *turn)
{
    cb_fighter *fighter = cb_fighter_of(turn);
    fighter->has_landed_missile = false;
    if (!fighter->has_missiles) {
        return;
    }
    fighter->has_missiles = false;
    for (cb_missile *missile = fighter->missiles; missile < fighter->missiles + CB_MAX_MISSILES;
         missile++) {
        if (missile->move && !fighter->has_landed_missile) {
            fly(turn, missile);
        }
        fighter->has_missiles |= missile->move != NULL;
    }
}
