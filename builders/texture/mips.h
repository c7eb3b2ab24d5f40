// An image at every size down to one texel.
#ifndef CB_BUILDERS_TEXTURE_MIPS_H
#define CB_BUILDERS_TEXTURE_MIPS_H

#include "builders/texture/image.h"
#include "citybake/textures.h"

typedef struct cb_mip_chain {
    cb_image mips[CB_TEXTURE_MAX_MIPS];
    uint32_t count;
} cb_mip_chain;

// Makes the rest of a chain that is zeroed but for mips[0]. Each texel is the mean, in linear light
// and weighed by alpha, of the area that it covers. Texels without any alpha take the colour around
// them, in mips[0] too. With a cutoff above zero, the share of texels that reach it stays as in
// mips[0]. False if memory ran out.
bool cb_mip_chain_fill(cb_mip_chain *chain, float alpha_cutoff);
void cb_mip_chain_free(cb_mip_chain *chain);

#endif
