#include "inspect/check/wording.h"

#include "inspect/spell.h"

cb_status cb_wording_apply(const cb_wording *wording, cb_sighting *sighting, cb_error *error)
{
    if (wording->subject.failed || wording->message.failed || wording->arguments.failed) {
        return CB_FAIL_MEMORY(error);
    }
    sighting->subject = (const char *)wording->subject.data;
    sighting->message = (const char *)wording->message.data;
    sighting->arguments = (const char *)wording->arguments.data;
    if (wording->culprit.source) {
        sighting->asset = wording->culprit.asset;
        sighting->source = wording->culprit.source;
    }
    return CB_OK;
}

void cb_wording_free(cb_wording *wording)
{
    cb_writer_free(&wording->subject);
    cb_writer_free(&wording->message);
    cb_writer_free(&wording->arguments);
    cb_culprit_free(&wording->culprit);
}

void cb_wording_cite(cb_wording *wording)
{
    if (wording->culprit.source) {
        cb_writer_format(&wording->message, " (%s)", wording->culprit.source);
    }
}

void cb_write_count(cb_writer *text, uint64_t count, const char *one, const char *many)
{
    cb_writer_format(text, "%s %s", cb_spell_count(count).text, count == 1 ? one : many);
}
