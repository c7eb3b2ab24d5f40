// Two floods that take turns find the smaller of two spaces in time proportional to it (Even and
// Shiloach, "An On-Line Edge-Deletion Problem"), and only that one is labelled again.
#include "runtime/air/ways/labels.h"

// Spaces of more rooms than this may share a CB_PERHAPS label without being connected. Otherwise
// one absent tile, by joining the sky to the air under a city, would have all of that relabelled.
enum { LARGE_SPACE = 24 };

// A flood of the rooms that have one label, or none yet.
typedef struct flood {
    cb_outlook outlook;
    int side; // Which of a room's marks and queues are this flood's.
    uint64_t label, mark;
    cb_room *first, *next, *last;
    size_t size;        // The rooms that it has reached.
    uint64_t sure_goal; // A CB_SURELY label that is known to lead to the other side, or zero.
    bool met;           // It came to that, or to a room that the other side has seen.
} flood;

typedef struct repair {
    cb_ways *ways;
    cb_outlook outlook;
    const cb_room *fresh;
    cb_room *neighbour; // The first of the fresh room's.
} repair;

static bool is_passable(const cb_room *room, cb_outlook outlook)
{
    return outlook == CB_PERHAPS || room->block->kind != CB_BLOCK_ABSENT;
}

static void reach(void *user, cb_room *room)
{
    flood *self = user;
    const uint64_t label = room->labels[self->outlook];
    if (room->marks[self->side] == self->mark || (label && label != self->label) ||
        !is_passable(room, self->outlook)) {
        return;
    }
    self->met |= room->marks[!self->side] == self->mark ||
                 (self->sure_goal && room->labels[CB_SURELY] == self->sure_goal);
    room->marks[self->side] = self->mark;
    room->queued[self->side] = NULL;
    *(self->last ? &self->last->queued[self->side] : &self->first) = room;
    self->last = room;
    self->size++;
}

static flood begin_flood(cb_room *from, cb_outlook outlook, int side, uint64_t mark)
{
    flood self = {.outlook = outlook, .side = side, .label = from->labels[outlook], .mark = mark};
    reach(&self, from);
    self.next = self.first;
    return self;
}

// Returns false once there is nothing left to flood.
static bool spread(flood *self)
{
    cb_rooms_beside(self->next, reach, self);
    self->next = self->next->queued[self->side];
    return self->next != NULL;
}

static bool may_share_label(const flood *self)
{
    return self->outlook == CB_PERHAPS && self->size > LARGE_SPACE;
}

static void relabel(const flood *self, uint64_t label)
{
    for (cb_room *room = self->first; room; room = room->queued[self->side]) {
        if (room->labels[self->outlook] == self->label) {
            room->labels[self->outlook] = label;
        }
    }
}

// Parts two rooms of one label unless they are connected, or joins two of different labels.
// Returns whether it changed a label.
static bool race(cb_ways *ways, cb_outlook outlook, cb_room *a, cb_room *b)
{
    const uint64_t mark = ++ways->stamp;
    flood sides[2] = {begin_flood(a, outlook, 0, mark), begin_flood(b, outlook, 1, mark)};
    const bool parting = sides[0].label == sides[1].label;
    if (outlook == CB_PERHAPS) { // The other outlook has been repaired by now.
        sides[0].sure_goal = b->labels[CB_SURELY];
        sides[1].sure_goal = a->labels[CB_SURELY];
    }
    for (;;) {
        const int side = sides[1].size <= sides[0].size;
        if (parting && may_share_label(&sides[side])) {
            return false;
        }
        const bool more = spread(&sides[side]);
        if (parting && sides[side].met) {
            return false;
        }
        if (!more) {
            relabel(&sides[side], parting ? ++ways->stamp : sides[!side].label);
            return true;
        }
    }
}

// Returns whether they were two.
static bool merge_group(cb_room *seeds, cb_outlook outlook, uint32_t group, uint32_t into)
{
    for (cb_room *seed = seeds; seed && group != into; seed = seed->next_seed) {
        if (seed->groups[outlook] == group) {
            seed->groups[outlook] = into;
        }
    }
    return group != into;
}

typedef struct seed_list {
    cb_room *first;
    uint64_t mark;
    uint32_t group;
} seed_list;

static void add_seed(void *user, cb_room *room)
{
    seed_list *list = user;
    if (room->marks[0] != list->mark) {
        room->marks[0] = list->mark;
        room->groups[CB_SURELY] = room->groups[CB_PERHAPS] = list->group;
        room->next_seed = list->first;
        list->first = room;
    }
    for (int outlook = 0; outlook < CB_OUTLOOKS; outlook++) {
        if (is_passable(room, (cb_outlook)outlook)) {
            merge_group(list->first, (cb_outlook)outlook, room->groups[outlook], list->group);
        }
    }
}

cb_seeds cb_labels_find_seeds(cb_ways *ways, const cb_air_block *block)
{
    seed_list list = {.mark = ++ways->stamp};
    for (; list.group < block->room_count; list.group++) {
        cb_rooms_beside(&block->rooms[list.group], add_seed, &list);
    }
    return (cb_seeds){list.first, block->kind == CB_BLOCK_ABSENT};
}

static void note_via(void *user, cb_room *room)
{
    room->via = ((const repair *)user)->fresh;
}

// Ways may have led from one group to another through the piece that has just been cut off, so
// those groups become one. Returns whether there were any.
static bool merge_groups_of_piece(const repair *self, cb_room *seeds, uint32_t group)
{
    bool merged = false;
    for (const cb_room *seed = seeds; seed; seed = seed->next_seed) {
        if (seed->labels[self->outlook] == self->ways->stamp) {
            merged |= merge_group(seeds, self->outlook, seed->groups[self->outlook], group);
        }
    }
    return merged;
}

// Parts a seed from the first of its group and label, unless they are still connected. Returns
// whether groups were merged.
static bool part_seed(const repair *self, cb_room *seeds, cb_room *seed)
{
    const cb_outlook outlook = self->outlook;
    cb_room *peer = seeds;
    while (peer->labels[outlook] != seed->labels[outlook] ||
           peer->groups[outlook] != seed->groups[outlook]) {
        peer = peer->next_seed;
    }
    return peer != seed && !(seed->via && seed->via == peer->via) &&
           race(self->ways, outlook, peer, seed) &&
           merge_groups_of_piece(self, seeds, seed->groups[outlook]);
}

// A space is whole if the seeds of each group are still connected, so the air under a street need
// not be traced to the distant place where it meets the sky. Most seeds are joined by one of the
// fresh rooms, and need no flood.
static void part_seeds(repair *self, const cb_air_block *block, cb_room *seeds)
{
    for (cb_room *seed = seeds; seed; seed = seed->next_seed) {
        seed->via = NULL;
    }
    for (uint32_t i = 0; i < block->room_count && is_passable(block->rooms, self->outlook); i++) {
        self->fresh = &block->rooms[i];
        cb_rooms_beside(self->fresh, note_via, self);
    }
    for (cb_room *seed = seeds; seed;) {
        const bool again = is_passable(seed, self->outlook) && part_seed(self, seeds, seed);
        seed = again ? seeds : seed->next_seed;
    }
}

static void join_neighbour(void *user, cb_room *room)
{
    repair *self = user;
    if (!is_passable(room, self->outlook)) {
        return;
    }
    if (!self->neighbour) {
        self->neighbour = room;
    } else if (self->neighbour->labels[self->outlook] != room->labels[self->outlook]) {
        race(self->ways, self->outlook, self->neighbour, room);
    }
}

static void join_fresh_rooms(repair *self, cb_air_block *block)
{
    // They stay without labels until the last join, so that every flood may pass through them.
    for (uint32_t i = 0; i < block->room_count; i++) {
        self->neighbour = NULL;
        cb_rooms_beside(&block->rooms[i], join_neighbour, self);
        block->rooms[i].via = self->neighbour;
    }
    for (uint32_t i = 0; i < block->room_count; i++) {
        cb_room *room = &block->rooms[i];
        room->labels[self->outlook] =
            room->via ? room->via->labels[self->outlook] : ++self->ways->stamp;
    }
}

void cb_labels_repair(cb_ways *ways, cb_air_block *block, cb_seeds seeds)
{
    for (int outlook = 0; outlook < CB_OUTLOOKS; outlook++) {
        repair self = {.ways = ways, .outlook = (cb_outlook)outlook};
        if (outlook == CB_PERHAPS || !seeds.were_absent) {
            part_seeds(&self, block, seeds.first);
        }
        if (block->room_count && is_passable(block->rooms, self.outlook)) {
            join_fresh_rooms(&self, block);
        }
    }
}

static void clear_labels(void *user, const cb_air_block *block)
{
    (void)user;
    for (uint32_t i = 0; i < block->room_count; i++) {
        block->rooms[i] = (cb_room){.block = block->rooms[i].block};
    }
}

typedef struct renewal {
    cb_ways *ways;
    uint64_t shared_label;
} renewal;

static void label_from(void *user, const cb_air_block *block)
{
    const renewal *self = user;
    cb_ways *ways = self->ways;
    for (uint32_t i = 0; i < block->room_count; i++) {
        for (int outlook = 0; outlook < CB_OUTLOOKS; outlook++) {
            cb_room *room = &block->rooms[i];
            if (!room->labels[outlook] && is_passable(room, (cb_outlook)outlook)) {
                flood all = begin_flood(room, (cb_outlook)outlook, 0, ++ways->stamp);
                while (spread(&all)) {
                }
                relabel(&all, may_share_label(&all) ? self->shared_label : ++ways->stamp);
            }
        }
    }
}

void cb_labels_renew(cb_ways *ways)
{
    cb_blocks_visit(&ways->root, ways->root.range, clear_labels, NULL);
    cb_blocks_visit(&ways->root, ways->root.range, label_from, &(renewal){ways, ++ways->stamp});
}

typedef struct contact {
    uint64_t labels[2];
    bool found[2];
} contact;

static void note_contact(void *user, cb_room *room)
{
    contact *self = user;
    for (int i = 0; i < 2; i++) {
        self->found[i] |= room->labels[CB_SURELY] == self->labels[i];
    }
}

static void look_beside_absent(void *user, const cb_air_block *block)
{
    const contact *self = user;
    if (block->kind == CB_BLOCK_ABSENT && !(self->found[0] && self->found[1])) {
        cb_rooms_beside(block->rooms, note_contact, user);
    }
}

bool cb_labels_border_absence(const cb_ways *ways, const cb_room *a, const cb_room *b)
{
    contact self = {.labels = {a->labels[CB_SURELY], b->labels[CB_SURELY]}};
    self.found[0] = a->block->kind == CB_BLOCK_ABSENT;
    self.found[1] = b->block->kind == CB_BLOCK_ABSENT;
    cb_blocks_visit(&ways->root, ways->root.range, look_beside_absent, &self);
    return self.found[0] && self.found[1];
}
