// Two floods that take turns find the smaller of two spaces in time proportional to it (Even and
// Shiloach, "An On-Line Edge-Deletion Problem"), and only that one is labelled again.
#include "runtime/air/ways/labels.h"

// A flood of the rooms that have one label, or none yet.
typedef struct flood {
    cb_outlook outlook;
    int side; // Which of a room's marks and queues are this flood's.
    uint64_t label, mark;
    cb_room *first, *next, *last;
    bool met; // It came to a room that the other side has seen.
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
    self->met |= room->marks[!self->side] == self->mark;
    room->marks[self->side] = self->mark;
    room->queued[self->side] = NULL;
    *(self->last ? &self->last->queued[self->side] : &self->first) = room;
    self->last = room;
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

static void relabel(const flood *self, uint64_t label)
{
    for (cb_room *room = self->first; room; room = room->queued[self->side]) {
        if (room->labels[self->outlook] == self->label) {
            room->labels[self->outlook] = label;
        }
    }
}

// Parts two rooms of one label unless they are connected, or joins two of different labels.
static void race(cb_ways *ways, cb_outlook outlook, cb_room *a, cb_room *b)
{
    const uint64_t mark = ++ways->stamp;
    flood sides[2] = {begin_flood(a, outlook, 0, mark), begin_flood(b, outlook, 1, mark)};
    const bool parting = sides[0].label == sides[1].label;
    for (int side = 0;; side = !side) {
        const bool more = spread(&sides[side]);
        if (parting && sides[side].met) {
            return;
        }
        if (!more) {
            relabel(&sides[side], parting ? ++ways->stamp : sides[!side].label);
            return;
        }
    }
}

typedef struct seed_list {
    cb_room *first;
    uint64_t mark;
} seed_list;

static void add_seed(void *user, cb_room *room)
{
    seed_list *list = user;
    if (room->marks[0] != list->mark) {
        room->marks[0] = list->mark;
        room->next_seed = list->first;
        list->first = room;
    }
}

cb_room *cb_labels_find_seeds(cb_ways *ways, const cb_block *block)
{
    seed_list list = {.mark = ++ways->stamp};
    for (uint32_t i = 0; i < block->room_count; i++) {
        cb_rooms_beside(&block->rooms[i], add_seed, &list);
    }
    return list.first;
}

static void note_via(void *user, cb_room *room)
{
    room->via = ((const repair *)user)->fresh;
}

// Each piece of a space that the change cut up holds a seed. Most seeds are still joined by one of
// the fresh rooms, and need no flood.
static void part_seeds(repair *self, const cb_block *block, cb_room *seeds)
{
    for (cb_room *seed = seeds; seed; seed = seed->next_seed) {
        seed->via = NULL;
    }
    for (uint32_t i = 0; i < block->room_count && is_passable(block->rooms, self->outlook); i++) {
        self->fresh = &block->rooms[i];
        cb_rooms_beside(self->fresh, note_via, self);
    }
    for (cb_room *seed = seeds; seed; seed = seed->next_seed) {
        if (!is_passable(seed, self->outlook)) {
            continue;
        }
        cb_room *peer = seeds;
        while (peer->labels[self->outlook] != seed->labels[self->outlook]) {
            peer = peer->next_seed;
        }
        if (peer != seed && !(seed->via && seed->via == peer->via)) {
            race(self->ways, self->outlook, peer, seed);
        }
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

static void join_fresh_rooms(repair *self, cb_block *block)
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

void cb_labels_repair(cb_ways *ways, cb_block *block, cb_room *seeds)
{
    for (int outlook = 0; outlook < CB_OUTLOOKS; outlook++) {
        repair self = {.ways = ways, .outlook = (cb_outlook)outlook};
        part_seeds(&self, block, seeds);
        if (block->room_count && is_passable(block->rooms, self.outlook)) {
            join_fresh_rooms(&self, block);
        }
    }
}

static void clear_labels(void *user, const cb_block *block)
{
    (void)user;
    for (uint32_t i = 0; i < block->room_count; i++) {
        block->rooms[i] = (cb_room){.block = block->rooms[i].block};
    }
}

static void label_from(void *user, const cb_block *block)
{
    cb_ways *ways = user;
    for (uint32_t i = 0; i < block->room_count; i++) {
        for (int outlook = 0; outlook < CB_OUTLOOKS; outlook++) {
            cb_room *room = &block->rooms[i];
            if (!room->labels[outlook] && is_passable(room, (cb_outlook)outlook)) {
                flood all = begin_flood(room, (cb_outlook)outlook, 0, ++ways->stamp);
                while (spread(&all)) {
                }
                relabel(&all, ++ways->stamp);
            }
        }
    }
}

void cb_labels_renew(cb_ways *ways)
{
    cb_blocks_visit(&ways->root, ways->root.range, clear_labels, NULL);
    cb_blocks_visit(&ways->root, ways->root.range, label_from, ways);
}
