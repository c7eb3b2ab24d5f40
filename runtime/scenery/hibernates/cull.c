// Groups, then clusters, then each hibernate's own oriented box. A plane that has a whole box
// inside it is not tried again below that box.
#include "base/def.h"
#include "base/status.h"
#include "runtime/scenery/hibernates/hibernates.h"

typedef struct culler {
    const cb_flock_index *index;
    cb_hibernate_view view;
    cb_hibernate_list *list;
    uint64_t model; // Of the last draw.
} culler;

static cb_vec3 normal_of(const culler *self, uint32_t plane)
{
    const double *numbers = self->view.planes + 4 * (size_t)plane;
    return (cb_vec3){numbers[0], numbers[1], numbers[2]};
}

static double height_above(const culler *self, uint32_t plane, cb_vec3 from_eye)
{
    return cb_dot(normal_of(self, plane), from_eye) + self->view.planes[4 * (size_t)plane + 3];
}

// Clears the bit of each plane that has all of the box inside it.
static bool sees_box(const culler *self, cb_box box, uint32_t *planes)
{
    const cb_vec3 half = cb_scale(cb_sub(box.max, box.min), 0.5);
    const cb_vec3 centre = cb_sub(cb_add(box.min, half), self->view.eye);
    for (uint32_t i = 0; i < self->view.plane_count; i++) {
        if (*planes >> i & 1) {
            const cb_vec3 n = normal_of(self, i);
            const double height = height_above(self, i, centre);
            const double reach = fabs(n.x) * half.x + fabs(n.y) * half.y + fabs(n.z) * half.z;
            if (height < -reach) {
                return false;
            }
            *planes &= ~((uint32_t)(height >= reach) << i);
        }
    }
    return cb_box_distance(box, self->view.eye) <= self->view.far_m;
}

// How far its oriented box reaches from its centre along a plane's normal.
static double reach_along(cb_vec3 normal, const uint8_t *record, const float half_size[3])
{
    cb_art_instance instance;
    cb_record_unpack(record, (cb_vec3){0}, &instance);
    double reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        const cb_vec3 column = {instance.rows[0][axis], instance.rows[1][axis],
                                instance.rows[2][axis]};
        reach += fabs(cb_dot(normal, column)) * half_size[axis];
    }
    return reach;
}

static bool sees_record(const culler *self, const uint8_t *record, cb_vec3 centre,
                        const float half_size[3], uint32_t planes)
{
    for (uint32_t i = 0; planes != 0; i++, planes >>= 1) {
        const double height = planes & 1 ? height_above(self, i, centre) : 0;
        if (height < 0 && height + reach_along(normal_of(self, i), record, half_size) < 0) {
            return false;
        }
    }
    return true;
}

// Counts on when the buffers are full.
static void add_to_draws(culler *self, const cb_indexed_flock *flock,
                         const cb_hibernate_cluster *cluster, uint32_t count)
{
    cb_hibernate_list *list = self->list;
    if (list->draw_count == 0 || cluster->model != self->model) {
        if (list->draw_count < list->draw_capacity) {
            list->draws[list->draw_count] =
                (cb_hibernate_draw){cluster->model, flock->zone,
                                    flock->first_batch + cluster->batch, list->instance_count, 0};
        }
        list->draw_count++;
        self->model = cluster->model;
    }
    if (list->draw_count <= list->draw_capacity) {
        list->draws[list->draw_count - 1].instance_count += count;
    }
    list->instance_count += count;
}

static void cull_cluster(culler *self, cb_cluster_ref ref, uint32_t planes)
{
    const cb_indexed_flock *flock = &self->index->flocks[ref.flock];
    const cb_hibernate_cluster cluster = cb_flock_cluster(&flock->flock, ref.cluster);
    if (!sees_box(self, cb_cluster_box(&cluster, flock->origin), &planes)) {
        return;
    }
    const cb_vec3 origin = cb_sub(flock->origin, self->view.eye);
    const double far_squared = self->view.far_m * self->view.far_m;
    const cb_hibernate_list list = *self->list;
    uint32_t next = list.instance_count;
    for (uint32_t i = cluster.first; i < cluster.end; i++) {
        const uint8_t *record = cb_flock_record(&flock->flock, i);
        const cb_vec3 centre = cb_add(origin, cb_record_centre(record, self->index->tile_size_m));
        if (cb_dot(centre, centre) > far_squared ||
            cb_flock_index_is_awake(self->index, flock, i)) {
            continue;
        }
        if (sees_record(self, record, centre, cluster.half_size, planes) &&
            next++ < list.instance_capacity) {
            cb_record_unpack(record, centre, &list.instances[next - 1]);
        }
    }
    if (next > list.instance_count) {
        add_to_draws(self, flock, &cluster, next - list.instance_count);
    }
}

static bool is_sound(const cb_hibernate_view *view, const cb_hibernate_list *list)
{
    bool sound = cb_is_finite(view->eye) && view->far_m >= 0 &&
                 view->plane_count <= CB_HIBERNATE_MAX_PLANES &&
                 (view->planes || view->plane_count == 0) &&
                 (list->draws || list->draw_capacity == 0) &&
                 (list->instances || list->instance_capacity == 0);
    for (uint32_t i = 0; sound && i < 4 * view->plane_count; i++) {
        sound = isfinite(view->planes[i]);
    }
    return sound;
}

static cb_status cull(const cb_hibernates *hibernates, const cb_hibernate_view *view,
                      cb_hibernate_list *list)
{
    const cb_flock_index *index = &hibernates->index;
    culler self = {.index = index, .list = list};
    list->draw_count = list->instance_count = 0;
    CB_TRY(cb_def_read(&self.view, sizeof self.view, view, "cb_hibernate_view", NULL));
    if (!is_sound(&self.view, list)) {
        return CB_ERR_ARGUMENT;
    }
    if (!cb_hibernates_are_current(hibernates)) {
        return CB_NOT_LOADED;
    }
    self.view.far_m = self.view.far_m > 0 ? self.view.far_m : INFINITY;
    for (size_t i = 0; i < index->group_count; i++) {
        const cb_cluster_group *group = &index->groups[i];
        uint32_t planes = (1U << self.view.plane_count) - 1;
        const bool seen = sees_box(&self, group->bounds, &planes);
        for (size_t k = group->first; seen && k < group->end; k++) {
            cull_cluster(&self, index->clusters[k], planes);
        }
    }
    return list->draw_count <= list->draw_capacity &&
                   list->instance_count <= list->instance_capacity
               ? CB_OK
               : CB_ERR_NO_ROOM;
}

cb_status cb_hibernates_cull(const cb_hibernates *hibernates, const cb_hibernate_view *view,
                             cb_hibernate_list *list)
{
    if (!hibernates || !view || !list) {
        return CB_ERR_ARGUMENT;
    }
    cb_hibernate_list ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, list, "cb_hibernate_list", NULL));
    const cb_status status = cull(hibernates, view, &ours);
    cb_def_write(list, &ours, sizeof ours);
    return status;
}
