// The functions of $262.tiers.
#include "shell/tier_host.h"

#include "api/tier_hooks.h"
#include "shell/bindings.h"

static HOST_FUNCTION(tiers_has)
{
    return test_has_tier(context, ARGUMENT(0), exception);
}

static HOST_FUNCTION(tiers_current)
{
    return test_current_tier(context, ARGUMENT(0), exception);
}

static HOST_FUNCTION(tiers_count)
{
    return test_count_in_tier(context, ARGUMENT(0), ARGUMENT(1), exception);
}

static HOST_FUNCTION(tiers_count_conversion_chains)
{
    return test_count_conversion_chains(context);
}

static HOST_FUNCTION(tiers_promote)
{
    return test_promote(context, ARGUMENT(0), exception);
}

static HOST_FUNCTION(tiers_keep_interpreted)
{
    return test_keep_interpreted(context, ARGUMENT(0), exception);
}

static const HostFunction tier_functions[] = {
    { "has", tiers_has },
    { "current", tiers_current },
    { "count", tiers_count },
    { "countConversionChains", tiers_count_conversion_chains },
    { "promote", tiers_promote },
    { "keepInterpreted", tiers_keep_interpreted },
};

JSObjectRef tier_host_create(JSContextRef context)
{
    return make_namespace(context, tier_functions, COUNT_OF(tier_functions));
}
