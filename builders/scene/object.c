#include "builders/scene/object.h"

#include "builders/scene/life_keys.h"
#include "builders/scene/reference.h"

#include <string.h>

enum {
    BOX = 1 << CB_OBJECT_BOX,
    MESH = 1 << CB_OBJECT_MESH,
    WATER = 1 << CB_OBJECT_WATER,
    PREFAB = 1 << CB_OBJECT_PREFAB,
    INCLUDE = 1 << CB_OBJECT_INCLUDE,
    REGION = 1 << CB_OBJECT_REGION,
    LINK = 1 << CB_OBJECT_LINK,
    SPAWN = 1 << CB_OBJECT_SPAWN,
    ROUTE = 1 << CB_OBJECT_ROUTE,
    PROBE = 1 << CB_OBJECT_PROBE,
    RULE = 1 << CB_OBJECT_SPAWN_RULE,
    ROAD = 1 << CB_OBJECT_ROAD,
    CHECKPOINT = 1 << CB_OBJECT_CHECKPOINT,
    DISTRICT = 1 << CB_OBJECT_DISTRICT,
    VOLUME = 1 << CB_OBJECT_VOLUME,
    CROWD = 1 << CB_OBJECT_SPAWN_VOLUME,
    SWARM = 1 << CB_OBJECT_SWARM_AREA,
    BOUNDED = CHECKPOINT | DISTRICT | VOLUME,
    EXTENT = BOUNDED | RULE | CROWD,
    GROUP = PREFAB | INCLUDE,
    SIZED = BOX | WATER | REGION
};

const char *const cb_object_type_names[CB_OBJECT_TYPE_COUNT + 1] = {
    "box",        "mesh",     "water",  "prefab",       "include",    "region",
    "link",       "spawn",    "route",  "probe",        "spawn_rule", "road",
    "checkpoint", "district", "volume", "spawn_volume", "swarm_area", NULL};

static const char *const products[] = {"nav", "svo", "collision", "art", "light", NULL};
static const char *const lods[] = {"impostor", "hibernate", "detail", "base", "backdrop", NULL};
static const char *const up_axes[] = {"y", "z", NULL};
static const char *const outcomes[] = {"complete", "unreachable", "off_mesh", NULL};

static cb_status read_scale(const cb_json *value, const cb_key *key, void *field)
{
    double v[3] = {0};
    if (cJSON_IsNumber(value->node)) {
        CB_TRY(cb_read_number(value, key, v));
        v[1] = v[2] = v[0];
    } else {
        CB_TRY(cb_read_numbers(value, key, "a number, or three as [x, y, z]", v, 3));
    }
    if (v[0] == 0 || v[1] == 0 || v[2] == 0) {
        return CB_JSON_FAIL(value, "a scale of zero flattens the object; use 1 to keep its size");
    }
    *(cb_vec3 *)field = (cb_vec3){v[0], v[1], v[2]};
    return CB_OK;
}

static cb_status read_rotation(const cb_json *value, const cb_key *key, void *field)
{
    double *q = field;
    CB_TRY(cb_read_numbers(value, key, "a quaternion, [x, y, z, w]", q, 4));
    if (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] < 1e-100) {
        return CB_JSON_FAIL(value, "a quaternion of zero is no rotation; [0, 0, 0, 1] is no turn");
    }
    return CB_OK;
}

#define FIELD(member) CB_FIELD(cb_object, member)

static const cb_key rows[CB_OBJECT_KEY_COUNT] = {
    [CB_KEY_TYPE] = {"type", cb_read_word, FIELD(type), .words = cb_object_type_names,
                     .required = CB_EVERY_TYPE},
    [CB_KEY_NAME] = {"name", cb_read_name, FIELD(name), .required = REGION | RULE | DISTRICT},
    [CB_KEY_PREFAB] = {"prefab", cb_read_prefab_name, FIELD(prefab), .only = PREFAB,
                       .required = PREFAB},
    [CB_KEY_FILE] = {"file", cb_read_file_name, FIELD(file), .only = MESH | INCLUDE,
                     .required = MESH | INCLUDE},
    [CB_KEY_POSITION] = {"position", cb_read_vector, FIELD(position), CB_ANY_NUMBER},
    [CB_KEY_YAW] = {"yaw", cb_read_number, FIELD(yaw), CB_ANY_NUMBER},
    [CB_KEY_ROTATION] = {"rotation", read_rotation, FIELD(rotation), CB_ANY_NUMBER},
    [CB_KEY_SCALE] = {"scale", read_scale, FIELD(scale), CB_ANY_NUMBER},
    [CB_KEY_SIZE] = {"size", cb_read_vector, FIELD(size), .low = 1e-6, .high = 1e12,
                     .only = SIZED | PROBE | EXTENT | SWARM, .required = SIZED | SWARM},
    [CB_KEY_MATERIAL] = {"material", cb_read_material_name, FIELD(material),
                         .only = BOX | MESH | GROUP},
    [CB_KEY_COLOR] = {"color", cb_read_color, FIELD(color), .high = 1, .only = BOX | WATER | GROUP},
    [CB_KEY_AFFECTS] = {"affects", cb_read_words, FIELD(affects), .words = products,
                        .only = BOX | MESH | WATER | GROUP},
    [CB_KEY_SOLID] = {"solid", cb_read_flag, FIELD(solid), .only = BOX | MESH | GROUP},
    [CB_KEY_MARKUP] = {"markup", cb_read_flag, FIELD(markup), .only = BOX | MESH | GROUP},
    [CB_KEY_LOD] = {"lod", cb_read_word, FIELD(lod), .words = lods,
                    .only = BOX | MESH | WATER | GROUP},
    [CB_KEY_WHEN] = {"when", cb_read_when, FIELD(when)},
    [CB_KEY_ZONE] = {"zone", cb_read_zone_name, FIELD(zone)},
    [CB_KEY_UP] = {"up", cb_read_word, FIELD(z_up), .words = up_axes, .only = MESH},
    [CB_KEY_OPEN] = {"open", cb_read_flag, FIELD(open), .only = REGION},
    [CB_KEY_FROM] = {"from", cb_read_vector, FIELD(from), CB_ANY_NUMBER, .only = LINK | ROUTE,
                     .required = LINK | ROUTE},
    [CB_KEY_TO] = {"to", cb_read_vector, FIELD(to), CB_ANY_NUMBER, .only = LINK | ROUTE,
                   .required = LINK | ROUTE},
    [CB_KEY_BOTH_WAYS] = {"both_ways", cb_read_flag, FIELD(both_ways), .only = LINK},
    [CB_KEY_KIND] = {"kind", cb_read_kind, FIELD(kind), .only = LINK | SPAWN | CROWD},
    [CB_KEY_COST] = {"cost", cb_read_number, FIELD(cost), .low = 0.001, .high = 1e6,
                     .only = REGION | LINK},
    [CB_KEY_AGENTS] = {"agents", cb_read_agent_names, FIELD(agents), .only = LINK | ROUTE},
    [CB_KEY_WEIGHT] = {"weight", cb_read_number, FIELD(weight), .high = 1e12, .only = SPAWN | RULE},
    [CB_KEY_EXPECT] = {"expect", cb_read_word, FIELD(expect), .words = outcomes, .only = ROUTE},
    [CB_KEY_MAX_LENGTH] = {"max_length", cb_read_number, FIELD(max_length), .low = 0.001,
                           .high = 1e9, .only = ROUTE},
    [CB_KEY_ASSET] = {"asset", cb_read_asset_name, FIELD(assets), .only = SPAWN | RULE},
    [CB_KEY_ASSETS] = {"assets", cb_read_asset_names, FIELD(assets), .only = RULE},
    [CB_KEY_TAGS] = {"tags", cb_read_tags, FIELD(tags),
                     .only = SPAWN | RULE | DISTRICT | VOLUME | CROWD, .required = VOLUME},
    [CB_KEY_DISTRICTS] = {"districts", cb_read_district_names, FIELD(districts),
                          .only = RULE | CROWD},
    [CB_KEY_MATERIALS] = {"materials", cb_read_material_names, FIELD(materials), .only = RULE},
    [CB_KEY_POINTS] = {"points", cb_read_points, FIELD(points), CB_ANY_NUMBER,
                       .only = ROAD | EXTENT, .required = ROAD},
    [CB_KEY_SPACING] = {"spacing", cb_read_number, FIELD(spacing), .low = 2, .high = 1000,
                        .only = RULE},
    [CB_KEY_ROOM] = {"room", cb_read_whole, FIELD(room), .high = 100, .only = RULE},
    [CB_KEY_CLEARANCE] = {"clearance", cb_read_range, FIELD(clearance), .high = 1000, .only = RULE},
    [CB_KEY_WIDTH] = {"width", cb_read_range, FIELD(width), .high = 1000, .only = RULE},
    [CB_KEY_WAY_OUT] = {"way_out", cb_read_number, FIELD(way_out), .high = 500, .only = RULE},
    [CB_KEY_HEIGHTS] = {"heights", cb_read_range, FIELD(heights), .low = -CB_MAX_HEIGHT_M,
                        .high = CB_MAX_HEIGHT_M, .only = RULE},
    [CB_KEY_SEED] = {"seed", cb_read_whole, FIELD(seed), .high = UINT32_MAX, .only = RULE},
    [CB_KEY_LANES] = {"lanes", cb_read_lanes, FIELD(lanes), .high = CB_MAX_LANES, .only = ROAD},
    [CB_KEY_LANE_WIDTH] = {"lane_width", cb_read_number, FIELD(lane_width), .low = 2, .high = 10,
                           .only = ROAD},
    [CB_KEY_SPEED] = {"speed", cb_read_number, FIELD(speed), .high = 60, .only = ROAD | CHECKPOINT},
    [CB_KEY_SIDEWALKS] = {"sidewalks", cb_read_sides, FIELD(sidewalks), .high = 30, .only = ROAD},
    [CB_KEY_PARKING] = {"parking", cb_read_sides, FIELD(parking), .high = 10, .only = ROAD},
    [CB_KEY_SIGNALS] = {"signals", cb_read_flag, FIELD(signals), .only = ROAD},
    [CB_KEY_DENSITY] = {"density", cb_read_number, FIELD(density), .high = 100, .only = CROWD,
                        .required = CROWD},
};

// Pairs of keys that say one thing in two ways.
static const struct rivals {
    cb_object_key one, other;
    const char *effect;
    uint32_t required; // The types that need one of the two.
} rivals[] = {{CB_KEY_YAW, CB_KEY_ROTATION, "turn the object", 0},
              {CB_KEY_SIZE, CB_KEY_POINTS, "give its shape", BOUNDED},
              {CB_KEY_ASSET, CB_KEY_ASSETS, "say what it places", RULE}};

_Static_assert(CB_OBJECT_KEY_COUNT < CB_MAX_KEYS, "a set of keys is 64 bits");

const cb_keys cb_object_keys = {rows, CB_OBJECT_KEY_COUNT};

const cb_object cb_object_defaults = {.scale = {1, 1, 1},
                                      .cost = 1,
                                      .weight = 1,
                                      .spacing = 30,
                                      .clearance = {0, 1000},
                                      .width = {0, 1000},
                                      .heights = {-2 * CB_MAX_HEIGHT_M, 2 * CB_MAX_HEIGHT_M},
                                      .lanes = {1, 1},
                                      .lane_width = 3.5,
                                      .affects = CB_AFFECTS_ALL,
                                      .open = true,
                                      .both_ways = true};

uint32_t cb_object_asset(const cb_object *object)
{
    if (cb_object_has(object, CB_KEY_PREFAB)) {
        return object->prefab;
    }
    return cb_object_has(object, CB_KEY_FILE) ? object->file : CB_NO_INDEX;
}

static cb_status read_keys(const cb_json *value, uint32_t type, cb_object *object)
{
    CB_TRY(cb_keys_read(value, &cb_object_keys, type, object, &object->given));
    for (const struct rivals *pair = rivals; pair < rivals + CB_COUNT_OF(rivals); pair++) {
        const char *one = rows[pair->one].name, *other = rows[pair->other].name;
        const int count = cb_object_has(object, pair->one) + cb_object_has(object, pair->other);
        if (count == 2) {
            return CB_JSON_FAIL(value, "\"%s\" and \"%s\" both %s; keep one", one, other,
                                pair->effect);
        }
        if (count == 0 && (pair->required & type)) {
            return CB_JSON_FAIL(value, "nothing is here to %s; add \"%s\" or \"%s\"", pair->effect,
                                one, other);
        }
    }
    return CB_OK;
}

cb_status cb_object_read(const cb_json *value, cb_object *object)
{
    *object = cb_object_defaults;
    const cb_json type = cb_json_member(value, "type");
    if (!type.node) {
        // It may be misspelt, and then the complaint about that is the better one.
        CB_TRY(read_keys(value, 0, object));
        return CB_JSON_FAIL(value,
                            "the key \"type\" is missing; add one such as \"type\": \"box\"");
    }
    CB_TRY(cb_read_word(&type, &rows[CB_KEY_TYPE], &object->type));
    return read_keys(value, 1U << object->type, object);
}

cb_status cb_object_read_changes(const cb_json *value, cb_object *changes)
{
    *changes = cb_object_defaults;
    CB_TRY(read_keys(value, 0, changes));
    if (cb_object_has(changes, CB_KEY_TYPE) || cb_object_has(changes, CB_KEY_NAME)) {
        return CB_JSON_FAIL(value, "an edit cannot change \"type\" or \"name\"; remove the object "
                                   "and add another under \"objects\"");
    }
    if (cb_object_has(changes, CB_KEY_PREFAB) && cb_object_has(changes, CB_KEY_FILE)) {
        return CB_JSON_FAIL(value, "no object takes both \"prefab\" and \"file\"; keep one");
    }
    return CB_OK;
}

static uint64_t rival_of(cb_object_key key)
{
    for (size_t i = 0; i < CB_COUNT_OF(rivals); i++) {
        if (key == rivals[i].one || key == rivals[i].other) {
            return cb_key_bit(key == rivals[i].one ? rivals[i].other : rivals[i].one);
        }
    }
    return 0;
}

uint64_t cb_object_change(cb_object *object, const cb_object *changes)
{
    uint64_t unfit = 0;
    for (size_t row = 0; row < CB_OBJECT_KEY_COUNT; row++) {
        const uint64_t bit = changes->given & cb_key_bit(row);
        if (bit && cb_key_fits(&rows[row], 1U << object->type)) {
            memcpy((char *)object + rows[row].offset, (const char *)changes + rows[row].offset,
                   rows[row].size);
            object->given = (object->given & ~rival_of(row)) | bit;
        } else {
            unfit |= bit;
        }
    }
    return unfit;
}

cb_transform cb_object_transform(const cb_object *object)
{
    const cb_vec3 scale = object->scale;
    if (cb_object_has(object, CB_KEY_ROTATION)) {
        return cb_transform_from_parts(scale, object->rotation, object->position);
    }
    // Not by way of a quaternion, whose half angle would spoil an exact quarter turn.
    double sine = 0, cosine = 1;
    if (object->yaw != 0) {
        cb_sin_cos_degrees(object->yaw, &sine, &cosine);
    }
    return (cb_transform){{cosine * scale.x, 0, 0 - sine * scale.x},
                          {0, scale.y, 0},
                          {sine * scale.z, 0, cosine * scale.z},
                          object->position};
}

void cb_object_pack(const cb_object *object, cb_writer *packed)
{
    cb_writer_put(packed, &object->given, sizeof object->given);
    for (size_t row = 0; object->given >> row; row++) {
        if (cb_object_has(object, row)) {
            cb_writer_put(packed, (const char *)object + rows[row].offset, rows[row].size);
        }
    }
}

void cb_object_unpack(const uint8_t *packed, cb_object *object)
{
    *object = cb_object_defaults;
    memcpy(&object->given, packed, sizeof object->given);
    packed += sizeof object->given;
    for (size_t row = 0; object->given >> row; row++) {
        if (cb_object_has(object, row)) {
            memcpy((char *)object + rows[row].offset, packed, rows[row].size);
            packed += rows[row].size;
        }
    }
}
