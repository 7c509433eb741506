#include "io/writers.h"

odds_status odds_report_write(odds_ctx *ctx, const odds_report *report, odds_format format,
                              odds_view view, odds_write_fn *write, void *user)
{
    odds_ctx_begin(ctx);
    if (format != ODDS_FORMAT_JSON)
        return ODDS_FAIL(ctx, ODDS_ERR_UNSUPPORTED, "this build writes only JSON");
    odds_output output;
    odds_output_open(ctx, write, user, &output);
    odds_write_json(&output, report, view);
    return odds_output_close(&output);
}
