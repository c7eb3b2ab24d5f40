#include "builders/nav/expectations.h"

#include "builders/nav/expectation_format.h"
#include "builders/nav/gather.h"
#include "builders/nav/markers.h"
#include "builders/scene/intern.h"

typedef struct lister {
    const cb_link_input *input;
    const cb_joined_links *links;
    cb_expectations out;
    cb_strings texts;
    cb_intern route_names;
} lister;

// Takes the text. Here and below, NULL or false means that memory ran out.
static const char *keep(lister *self, char *text)
{
    if (text && CB_PUSH(self->texts, text)) {
        return text;
    }
    free(text);
    return NULL;
}

// Findings, baselines and comparisons know a route by its name, so each needs one of its own.
static const char *name_route(lister *self, const cb_scene_route *route)
{
    const cb_vec3 a = route->from, b = route->to;
    const char *plain = route->name[0] ? route->name
                                       : keep(self, cb_format("%.0f,%.0f,%.0f to %.0f,%.0f,%.0f",
                                                              a.x, a.y, a.z, b.x, b.y, b.z));
    const char *name = plain;
    for (unsigned copy = 2; name && cb_intern_find_text(&self->route_names, name) != CB_NO_INDEX;
         copy++) {
        name = keep(self, cb_format("%s (%u)", plain, copy));
    }
    return name && cb_intern_add_text(&self->route_names, name) != CB_NO_INDEX ? name : NULL;
}

static bool list_route(lister *self, const cb_scene_route *route, cb_strings *warnings)
{
    const cb_scene *scene = self->input->scene;
    if (cb_link_input_omits(self->input, route->from) ||
        cb_link_input_omits(self->input, route->to)) {
        return true;
    }
    cb_named_route named = {.name = name_route(self, route),
                            .written_name = route->name,
                            .from = route->from,
                            .to = route->to,
                            .max_length_m = route->max_length_m,
                            .expect = route->expect};
    bool ok = named.name &&
              cb_whens_add_condition(self->input->whens, scene, route->condition, &named.when);
    for (size_t i = 0; ok && i < scene->agents.count; i++) {
        if (scene->agents.items[i].media & CB_MEDIUM_GROUND) {
            const bool takes_it = route->agents ? route->agents >> i & 1 : named.agent == 0;
            ok = !takes_it || CB_PUSH(self->out.routes, named);
            named.agent++;
        }
    }
    return ok &&
           (named.agent > 0 ||
            cb_strings_add(warnings, "route \"%s\" cannot be checked: no agent walks", named.name));
}

static bool list_end(lister *self, const cb_link *link, uint32_t layer, uint8_t end)
{
    const cb_link_input *input = self->input;
    cb_loose_end loose = {.name = link->name,
                          .kind = link->kind,
                          .link_from = link->from,
                          .at = end == CB_LINK_FROM ? link->from : link->to,
                          .agent = layer,
                          .first_ground = (uint32_t)self->out.grounds.count,
                          .end = end};
    size_t count;
    const cb_heard_site *sites =
        cb_links_heard(self->links, layer, cb_scene_link_id(link), end, &count);
    bool is_sure = cb_link_input_omits(input, loose.at);
    bool ok = cb_whens_add_condition(input->whens, input->scene, link->condition, &loose.when);
    for (size_t i = 0; i < count; i++) {
        const uint32_t when = input->units[sites[i].unit].when;
        is_sure |= when == CB_ALWAYS || when == loose.when;
    }
    if (!ok || is_sure) {
        return ok;
    }
    for (; ok && loose.ground_count < count; loose.ground_count++) {
        ok = CB_PUSH(self->out.grounds, input->units[sites[loose.ground_count].unit].when);
    }
    return ok && CB_PUSH(self->out.loose_ends, loose);
}

static bool list_all(lister *self, cb_strings *warnings)
{
    const cb_scene *scene = self->input->scene;
    const uint32_t layers = cb_nav_layer_count(scene);
    bool ok = true;
    for (size_t i = 0; ok && i < scene->routes.count; i++) {
        ok = list_route(self, &scene->routes.items[i], warnings);
    }
    for (size_t i = 0; ok && i < scene->links.count; i++) {
        const cb_link *link = &scene->links.items[i];
        for (uint32_t layer = 0; ok && layer < layers; layer++) {
            ok = !cb_link_serves_layer(scene, link, layer) ||
                 (list_end(self, link, layer, CB_LINK_FROM) &&
                  list_end(self, link, layer, CB_LINK_TO));
        }
    }
    for (size_t i = 0; ok && i < scene->combinations.count; i++) {
        ok = CB_PUSH(self->out.combinations, scene->combinations.items[i]);
    }
    return ok;
}

bool cb_expectations_link(const cb_link_input *input, const cb_joined_links *links,
                          cb_output *output, cb_strings *warnings)
{
    lister self = {.input = input, .links = links};
    bool ok = list_all(&self, warnings);
    if (ok && self.out.routes.count + self.out.loose_ends.count + self.out.combinations.count > 0) {
        cb_writer *content = cb_output_add(output, CB_CHUNK_EXPECTATIONS, CB_EXPECTATIONS_VERSION);
        if (content) {
            cb_expectations_write(&self.out, (uint32_t)input->scene->states.count, content);
        }
        ok = content && !content->failed;
    }
    cb_expectations_free(&self.out);
    cb_strings_free(&self.texts);
    cb_intern_free(&self.route_names);
    return ok;
}
