// The meshes that this process made lately, by a digest of all that went into them, so that a model
// that stands all over the city is remeshed once. Any thread may call these. What the memo holds
// changes how long a build takes, and never its bytes.
#ifndef CB_BUILDERS_IMPOSTORS_MEMO_H
#define CB_BUILDERS_IMPOSTORS_MEMO_H

#include "builders/impostors/remesh.h"

// Fills the mesh's empty arrays, or returns false and leaves them empty.
bool cb_remesh_memo_recall(cb_digest key, cb_remeshed *mesh);

void cb_remesh_memo_note(cb_digest key, const cb_remeshed *mesh);

#endif
