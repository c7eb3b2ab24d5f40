#include "inspect/verify.h"
#include "cli/command.h"
#include "cli/emit.h"
#include "cli/print.h"

static void emit_verdict(const cb_verdict *verdict)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_text(&out, "status", verdict->problems.count == 0 ? "whole" : "damaged");
    cb_emit_count(&out, "zones", verdict->zones);
    cb_emit_array(&out, "problems");
    for (size_t i = 0; i < verdict->problems.count; i++) {
        cb_emit_text(&out, NULL, verdict->problems.items[i]);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_verdict(const char *path, const cb_verdict *verdict)
{
    const size_t count = verdict->problems.count;
    for (size_t i = 0; i < count; i++) {
        cb_print_line(stdout, "%s", verdict->problems.items[i]);
    }
    if (count > 0) {
        cb_print_line(stdout, "%s is damaged: %s %s", path, cb_spell_count(count).text,
                      count == 1 ? "file is wrong or missing" : "files are wrong or missing");
    } else {
        cb_print_line(stdout, "%s is whole (zones: %s, chunks: %s, size: %s)", path,
                      cb_spell_count(verdict->zones).text, cb_spell_count(verdict->chunks).text,
                      cb_spell_bytes(verdict->bytes).text);
    }
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *path = cb_operand(arguments, 0);
    cb_verdict verdict = {0};
    cb_status status = cb_verify(path, &verdict, error);
    if (status == CB_OK) {
        if (cb_flag_given(arguments, "json")) {
            emit_verdict(&verdict);
        } else {
            print_verdict(path, &verdict);
        }
        status = verdict.problems.count == 0 ? CB_OK : CB_ANSWER_NO;
    }
    cb_strings_free(&verdict.problems);
    return status;
}

const cb_command cb_command_verify = {
    .name = "verify",
    .operands = {"WORLD"},
    .summary = "Check every byte of a world",
    .details = "Checks each file against its checksums, decompresses each chunk, and loads each "
               "zone as a game would. Lists the files that are damaged or missing, and exits 1 if "
               "there are any. Building again repairs them.",
    .examples = {"citybake verify world"},
    .run = run,
};
