#include "tests/builders/nav/site.h"

#include "inspect/sources/nav_source.h"

site site_bake(const char *keys, const char *objects)
{
    char *text = cb_format("{'version': 1, %s 'objects': [%s]}", keys, objects);
    assert_that(text, "out of memory");
    site s = {.world = bake_scene(text)};
    free(text);
    site_use_agent(&s, NULL);
    return s;
}

void site_close(site *s)
{
    cb_nav_query_destroy(s->query);
    cb_world_close(s->world);
}

void site_use_agent(site *s, const char *agent)
{
    const cb_nav_query_def def = {.struct_size = sizeof def, .agent = agent, .snap_m = 0.5};
    cb_error error;
    cb_nav_query_destroy(s->query);
    assert_ok(cb_nav_query_create(s->world, &def, &s->query, &error), error);
}

bool site_has_floor(const site *s, double x, double y, double z)
{
    cb_vec3 point;
    const cb_status status = cb_nav_find_nearest(s->query, (cb_vec3){x, y, z}, 0.2, &point);
    assert_that(status == CB_OK || status == CB_OFF_MESH, "nearest gave status %d", status);
    return status == CB_OK;
}

double site_path_length(const site *s, cb_vec3 from, cb_vec3 to)
{
    cb_vec3 points[1024];
    cb_nav_path path = {sizeof path, CB_COUNT_OF(points), .points = points};
    const cb_status status = cb_nav_find_path(s->query, from, to, &path);
    assert_that(status == CB_OK || status == CB_UNREACHABLE,
                "the path from %g,%g,%g to %g,%g,%g gave status %d", from.x, from.y, from.z, to.x,
                to.y, to.z, status);
    return status == CB_OK ? path.length_m : (double)INFINITY;
}

static cb_status add_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    (void)error;
    site_totals *totals = user;
    totals->most_vertices = CB_MAX(totals->most_vertices, surface->tile.vertex_count);
    for (size_t i = 0; i < surface->triangles.count; i++) {
        totals->area_m2 += cb_nav_triangle_area(surface, &surface->triangles.items[i]);
    }
    return CB_OK;
}

site_totals site_measure(void)
{
    site_totals totals = {0};
    cb_store store;
    cb_nav_source source;
    cb_error error;
    assert_ok(cb_store_open_path("world", &store, &error), error);
    assert_ok(cb_nav_source_open(&store, NULL, &source, &error), error);
    assert_ok(cb_nav_source_visit(&source, NULL, add_tile, &totals, &error), error);
    cb_nav_source_close(&source);
    cb_store_close(&store);
    return totals;
}

FILE *site_mesh_begin(void)
{
    FILE *mesh = fopen("site.obj", "w");
    assert_that(mesh, "cannot write site.obj");
    return mesh;
}

void site_mesh_quad(FILE *mesh, cb_vec3 a, cb_vec3 b, cb_vec3 c, cb_vec3 d)
{
    const cb_vec3 corners[] = {a, b, c, d};
    for (size_t i = 0; i < CB_COUNT_OF(corners); i++) {
        fprintf(mesh, "v %.17g %.17g %.17g\n", corners[i].x, corners[i].y, corners[i].z);
    }
    fputs("f -4 -3 -2 -1\n", mesh);
}

void site_mesh_box(FILE *mesh, cb_box box, int sides)
{
    // In the order of the SIDE_ bits. A corner's bits choose the greater x, y and z.
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int side = 0; side < 6; side++) {
        cb_vec3 at[4];
        for (int i = 0; i < 4; i++) {
            const int corner = faces[side][sides & SIDES_INWARD ? 3 - i : i];
            at[i] =
                (cb_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                          corner & 4 ? box.max.z : box.min.z};
        }
        if (sides & 1 << side) {
            site_mesh_quad(mesh, at[0], at[1], at[2], at[3]);
        }
    }
}

void site_mesh_end(FILE *mesh)
{
    assert_int_equal(fclose(mesh), 0);
}
