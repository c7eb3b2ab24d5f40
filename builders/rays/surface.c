#include "builders/rays/set.h"

// The light of each sRGB code. A table, as pow() may round differently from one libm to the next.
static const float linear[256] = {
    0,
    0.000303527F,
    0.000607054F,
    0.000910581F,
    0.001214108F,
    0.001517635F,
    0.001821162F,
    0.002124689F,
    0.002428216F,
    0.002731743F,
    0.00303527F,
    0.003346536F,
    0.003676507F,
    0.004024717F,
    0.004391442F,
    0.004776953F,
    0.005181517F,
    0.005605392F,
    0.006048833F,
    0.006512091F,
    0.00699541F,
    0.007499032F,
    0.008023193F,
    0.008568126F,
    0.009134059F,
    0.009721217F,
    0.01032982F,
    0.01096009F,
    0.01161225F,
    0.01228649F,
    0.01298303F,
    0.01370208F,
    0.01444384F,
    0.01520851F,
    0.01599629F,
    0.01680738F,
    0.01764195F,
    0.01850022F,
    0.01938236F,
    0.02028856F,
    0.02121901F,
    0.02217388F,
    0.02315337F,
    0.02415763F,
    0.02518686F,
    0.02624122F,
    0.02732089F,
    0.02842604F,
    0.02955683F,
    0.03071344F,
    0.03189603F,
    0.03310477F,
    0.03433981F,
    0.03560131F,
    0.03688945F,
    0.03820437F,
    0.03954624F,
    0.0409152F,
    0.04231141F,
    0.04373503F,
    0.0451862F,
    0.04666509F,
    0.04817182F,
    0.04970657F,
    0.05126946F,
    0.05286065F,
    0.05448028F,
    0.05612849F,
    0.05780543F,
    0.05951124F,
    0.06124605F,
    0.06301002F,
    0.06480327F,
    0.06662594F,
    0.06847817F,
    0.0703601F,
    0.07227185F,
    0.07421357F,
    0.07618538F,
    0.07818742F,
    0.08021982F,
    0.08228271F,
    0.08437621F,
    0.08650046F,
    0.08865559F,
    0.09084171F,
    0.09305896F,
    0.09530747F,
    0.09758735F,
    0.09989873F,
    0.1022417F,
    0.1046165F,
    0.1070231F,
    0.1094617F,
    0.1119324F,
    0.1144354F,
    0.1169707F,
    0.1195384F,
    0.1221388F,
    0.1247718F,
    0.1274377F,
    0.1301365F,
    0.1328683F,
    0.1356333F,
    0.1384316F,
    0.1412633F,
    0.1441285F,
    0.1470273F,
    0.1499598F,
    0.1529262F,
    0.1559265F,
    0.1589608F,
    0.1620294F,
    0.1651322F,
    0.1682694F,
    0.1714411F,
    0.1746474F,
    0.1778884F,
    0.1811642F,
    0.184475F,
    0.1878208F,
    0.1912017F,
    0.1946178F,
    0.1980693F,
    0.2015563F,
    0.2050787F,
    0.2086369F,
    0.2122308F,
    0.2158605F,
    0.2195262F,
    0.223228F,
    0.2269659F,
    0.23074F,
    0.2345506F,
    0.2383976F,
    0.2422811F,
    0.2462013F,
    0.2501583F,
    0.2541521F,
    0.2581829F,
    0.2622507F,
    0.2663556F,
    0.2704978F,
    0.2746773F,
    0.2788943F,
    0.2831487F,
    0.2874408F,
    0.2917706F,
    0.2961383F,
    0.3005438F,
    0.3049873F,
    0.3094689F,
    0.3139887F,
    0.3185468F,
    0.3231432F,
    0.3277781F,
    0.3324515F,
    0.3371636F,
    0.3419144F,
    0.3467041F,
    0.3515326F,
    0.3564001F,
    0.3613068F,
    0.3662526F,
    0.3712377F,
    0.3762621F,
    0.381326F,
    0.3864294F,
    0.3915725F,
    0.3967552F,
    0.4019778F,
    0.4072402F,
    0.4125426F,
    0.4178851F,
    0.4232677F,
    0.4286905F,
    0.4341536F,
    0.4396572F,
    0.4452012F,
    0.4507858F,
    0.456411F,
    0.462077F,
    0.4677838F,
    0.4735315F,
    0.4793202F,
    0.4851499F,
    0.4910208F,
    0.496933F,
    0.5028865F,
    0.5088813F,
    0.5149177F,
    0.5209956F,
    0.5271151F,
    0.5332764F,
    0.5394795F,
    0.5457245F,
    0.5520114F,
    0.5583404F,
    0.5647115F,
    0.5711248F,
    0.5775804F,
    0.5840784F,
    0.5906188F,
    0.5972018F,
    0.6038273F,
    0.6104956F,
    0.6172066F,
    0.6239604F,
    0.6307571F,
    0.6375969F,
    0.6444797F,
    0.6514056F,
    0.6583748F,
    0.6653873F,
    0.6724432F,
    0.6795425F,
    0.6866853F,
    0.6938718F,
    0.7011019F,
    0.7083758F,
    0.7156935F,
    0.7230551F,
    0.7304607F,
    0.7379104F,
    0.7454042F,
    0.7529422F,
    0.7605245F,
    0.7681511F,
    0.7758222F,
    0.7835378F,
    0.7912979F,
    0.7991027F,
    0.8069523F,
    0.8148466F,
    0.8227858F,
    0.8307699F,
    0.838799F,
    0.8468732F,
    0.8549926F,
    0.8631572F,
    0.8713671F,
    0.8796224F,
    0.8879231F,
    0.8962694F,
    0.9046612F,
    0.9130987F,
    0.9215819F,
    0.9301109F,
    0.9386857F,
    0.9473065F,
    0.9559734F,
    0.9646862F,
    0.9734453F,
    0.9822506F,
    0.9911021F,
    1,
};

static uint32_t texel_along(float place, uint32_t size)
{
    const float scaled = (place - floorf(place)) * (float)size;
    return scaled > 0 ? CB_MIN((uint32_t)scaled, size - 1) : 0;
}

void cb_rays_texel(const cb_image *texture, float u, float v, float rgba[4])
{
    const size_t row = texel_along(v, texture->height), column = texel_along(u, texture->width);
    const uint8_t *texel = &texture->texels[4 * (row * texture->width + column)];
    for (int k = 0; k < 3; k++) {
        rgba[k] = linear[texel[k]];
    }
    rgba[3] = (float)texel[3] / 255;
}

void cb_rays_uv_on(const cb_rays_face *face, float u, float v, float uv[2])
{
    for (int k = 0; k < 2; k++) {
        const float first = face->uvs[0][k];
        uv[k] = first + u * (face->uvs[1][k] - first) + v * (face->uvs[2][k] - first);
    }
}

static void texel_on(const cb_rays_face *face, const cb_image *texture, float u, float v,
                     float rgba[4])
{
    float uv[2];
    cb_rays_uv_on(face, u, v, uv);
    cb_rays_texel(texture, uv[0], uv[1], rgba);
}

bool cb_rays_is_hole(const cb_rays_face *face, float u, float v)
{
    float rgba[4];
    texel_on(face, face->material->texture, u, v, rgba);
    return rgba[3] < face->material->alpha_cutoff;
}

const cb_rays_face *cb_rays_face_of(const cb_rays *rays, const cb_rays_hit *hit)
{
    const cb_rays *owner =
        hit->instance == CB_RAYS_MISS ? rays : rays->instances.items[hit->instance].shape;
    return &owner->faces.items[hit->face];
}

cb_transform cb_rays_transform_of(const cb_rays *rays, const cb_rays_hit *hit)
{
    return hit->instance == CB_RAYS_MISS ? cb_transform_identity()
                                         : rays->instances.items[hit->instance].transform;
}

void cb_rays_corners_of(const cb_rays *rays, const cb_rays_hit *hit, cb_vec3 corners[3])
{
    const cb_rays_face *face = cb_rays_face_of(rays, hit);
    for (int i = 0; i < 3; i++) {
        corners[i] = cb_vec3_of_floats(face->corners[i]);
    }
    for (int i = 0; i < 3 && hit->instance != CB_RAYS_MISS; i++) {
        corners[i] =
            cb_transform_point(&rays->instances.items[hit->instance].transform, corners[i]);
    }
}

static void tint(const cb_rays_face *face, const cb_rays_hit *hit, const float factor[3],
                 const cb_image *texture, float color[3])
{
    float rgba[4] = {1, 1, 1, 1};
    if (texture) {
        texel_on(face, texture, hit->u, hit->v, rgba);
    }
    for (int k = 0; k < 3; k++) {
        color[k] = factor[k] * rgba[k];
    }
}

cb_rays_surface cb_rays_surface_at(const cb_rays *rays, const cb_ray *ray, const cb_rays_hit *hit)
{
    static const cb_rays_material white = {.color = {1, 1, 1}};
    const cb_rays_face *face = cb_rays_face_of(rays, hit);
    const cb_rays_material *material = face->material ? face->material : &white;
    cb_vec3 corners[3];
    cb_rays_corners_of(rays, hit, corners);
    const cb_vec3 first = cb_sub(corners[1], corners[0]), second = cb_sub(corners[2], corners[0]);
    const cb_vec3 direction = cb_vec3_of_floats(ray->direction);
    // From the corners, since the error of a point along the ray grows with the distance.
    const cb_vec3 at =
        cb_add(corners[0], cb_add(cb_scale(first, hit->u), cb_scale(second, hit->v)));
    cb_vec3 normal = cb_cross(first, second);
    normal = cb_dot(normal, normal) > 0 ? normal : direction;
    normal = cb_scale(normal, (cb_dot(normal, direction) > 0 ? -1 : 1) / cb_length(normal));
    cb_rays_surface surface = {.position = {(float)at.x, (float)at.y, (float)at.z},
                               .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
                               .reflectance = material->reflectance,
                               .tag = face->tag};
    tint(face, hit, material->color, material->texture, surface.albedo);
    tint(face, hit, material->emission, material->emission_texture, surface.emission);
    return surface;
}

cb_ray cb_ray_leaving(const cb_rays_surface *surface, const float direction[3])
{
    // A millimetre, and some steps of a float this far from zero.
    const float *at = surface->position;
    const float lift = 1e-3F + 1e-6F * (fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]));
    cb_ray ray = {.far = INFINITY};
    for (int k = 0; k < 3; k++) {
        ray.origin[k] = at[k] + lift * surface->normal[k];
        ray.direction[k] = direction[k];
    }
    return ray;
}
