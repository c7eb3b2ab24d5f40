#include "builders/spawns/fault_format.h"

#include "base/maths.h"
#include "base/status.h"

const char *cb_site_cause_text(cb_site_cause cause)
{
    static const char *const texts[CB_CAUSE_COUNT] = {
        [CB_CAUSE_NONE] = "is on",
        [CB_CAUSE_NO_GROUND] = "is not on the navmesh",
        [CB_CAUSE_IN_SOLID] = "is inside a solid that the navmesh does not see",
        [CB_CAUSE_IN_PROP] = "is inside one of the asset's own props",
        [CB_CAUSE_IN_CUTOUT] = "is within the agent's radius of one of the asset's own cut-outs",
        [CB_CAUSE_CUT_OFF] = "has no short way to the slots before it",
        [CB_CAUSE_LABELS] = "lacks the tags or the district that its asset asks for",
        [CB_CAUSE_CROWDED] = "has no clear ground for its props and cut-outs",
        [CB_CAUSE_MATERIAL] = "is on none of its rule's materials",
        [CB_CAUSE_CLEARANCE] = "lacks its rule's clearance",
        [CB_CAUSE_NO_ROOM] = "lacks its rule's room",
        [CB_CAUSE_WIDTH] = "lacks its rule's width",
        [CB_CAUSE_SHUT_IN] = "lacks its rule's way out",
    };
    return texts[cause];
}

void cb_site_fault_write(const cb_site_fault *fault, cb_writer *writer)
{
    cb_writer_text(writer, fault->name);
    cb_writer_vec3(writer, fault->at);
    cb_writer_u32(writer, fault->when);
    cb_writer_u8(writer, fault->cause);
    cb_writer_u8(writer, fault->slot);
    cb_writer_u8(writer, fault->is_ruled);
}

cb_status cb_site_faults_read(const cb_chunk *chunk, uint32_t when_count, cb_site_faults *faults,
                              cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_SITE_FAULTS_VERSION, "its list of sites that are off",
                                  error));
    for (cb_reader reader = cb_reader_of(chunk->content); !cb_reader_done(&reader);) {
        cb_site_fault fault;
        fault.name = cb_reader_text(&reader);
        fault.at = cb_reader_vec3(&reader);
        fault.when = cb_reader_u32(&reader);
        fault.cause = cb_reader_u8(&reader);
        fault.slot = cb_reader_u8(&reader);
        fault.is_ruled = cb_reader_u8(&reader) != 0;
        if (reader.failed || !cb_is_finite(fault.at) || fault.when >= when_count ||
            fault.cause == CB_CAUSE_NONE || fault.cause >= CB_CAUSE_COUNT) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "its list of sites that are off is damaged");
        }
        if (!CB_PUSH(*faults, fault)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}
