// A profile as an SVG flame graph, coloured by tier. It holds no script, so it is safe in any page.
#include "runtime/profiling/reports/reports.h"
#include "support/decimal.h"
#include "support/utf8.h"

#include <inttypes.h>

enum { WIDTH = 1200, MARGIN = 10, HEADER_HEIGHT = 56, ROW_HEIGHT = 18, TEXT_INSET = 3 };
#define CHARACTER_WIDTH 7.3 // Of a monospace font at 12 pixels.
#define NARROWEST_BOX 0.2

// The last is for a function that was seen only as a caller.
#define AS_COLOUR(name, text, colour) colour,
static const char colours[TIER_COUNT + 1][8] = { FOR_EACH_TIER(AS_COLOUR) "#e9e2d4" };

typedef struct Box {
    uint64_t start, next_child_start; // In the profile's time.
    uint32_t depth;
} Box;

typedef struct Sibling {
    uint32_t node, parent;
    Text name;
} Sibling;

static int compare_siblings(const void *first, const void *second)
{
    const Sibling *left = first, *right = second;
    if (left->parent != right->parent)
        return left->parent < right->parent ? -1 : 1;
    return text_compare(left->name, right->name) ?: left->node < right->node ? -1 : 1;
}

static double to_pixels(const Summary *summary, uint64_t time)
{
    return percentage(time, summary->profile->time) * (WIDTH - 2 * MARGIN) / 100;
}

// Children are in the order of their names, so that two graphs can be compared. Returns the rows.
static uint32_t lay_out(const Summary *summary, Box *boxes, Sibling *order)
{
    const SampleProfile *profile = summary->profile;
    uint32_t count = profile->nodes.count - 1, row_count = 1;
    for (uint32_t index = 0; index < count; index++) {
        const CallNode *node = &profile->nodes.items[index + 1];
        order[index]
            = (Sibling) { index + 1, node->parent, profile_label(profile, node->function)->name };
    }
    qsort(order, count, sizeof(Sibling), compare_siblings);
    for (const Sibling *child = order; child < order + count; child++) {
        Box *parent = &boxes[child->parent];
        uint64_t start = parent->next_child_start, time = summary->node_times[child->node];
        boxes[child->node] = (Box) { start, start, parent->depth + 1 };
        parent->next_child_start += time;
        if (to_pixels(summary, time) >= NARROWEST_BOX)
            row_count = MAX(row_count, parent->depth + 2);
    }
    return row_count;
}

static Tier tier_of_node(const Summary *summary, const CallNode *node)
{
    Tier tier = busiest_tier(node->self_times);
    if (tier == TIER_COUNT)
        tier = busiest_tier(summary->functions[node->function].self_times);
    bool is_native = node->function >= PSEUDO_FUNCTION_COUNT
        && !profile_label(summary->profile, node->function)->line;
    return tier == TIER_COUNT && is_native ? TIER_NATIVE : tier;
}

// From U+1100 up, a character may be twice as wide; an escape is six.
static void write_caption(FILE *file, Text name, double width)
{
    uint32_t room = (uint32_t)(MAX(width - 2 * TEXT_INSET, 0) / CHARACTER_WIDTH);
    uint32_t columns = 0, fitting = 0;
    for (uint32_t index = 0; index < name.length;) {
        uint32_t character = text_next_code_point(name, &index);
        columns += character < ' ' ? 6 : character >= 0x1100 ? 2 : 1;
        if (columns < room)
            fitting = index;
    }
    bool is_cut = columns > room;
    text_write_escaped(file, is_cut ? text_slice(name, 0, fitting) : name, ESCAPE_FOR_XML);
    if (is_cut && fitting)
        fputs("&#8230;", file);
}

static void write_box(
    FILE *file, const Summary *summary, uint32_t index, const Box *box, uint32_t y)
{
    const CallNode *node = &summary->profile->nodes.items[index];
    const FunctionLabel *label = profile_label(summary->profile, node->function);
    uint64_t time = summary->node_times[index];
    double x = MARGIN + to_pixels(summary, box->start), width = to_pixels(summary, time);
    Tier tier = tier_of_node(summary, node);
    fputs("<g><title>", file);
    label_write(file, label, ESCAPE_FOR_XML);
    fprintf(file, "\n%s ms, %s%%%s%s</title>", DECIMAL((double)time / 1e3, 1),
        DECIMAL(percentage(time, summary->profile->time), 1), tier < TIER_COUNT ? ", " : "",
        tier < TIER_COUNT ? tier_name(tier) : "");
    fprintf(file, "<rect x=\"%s\" y=\"%" PRIu32 "\" width=\"%s\" height=\"%d\" fill=\"%s\"/>",
        DECIMAL(x, 2), y, DECIMAL(width, 2), ROW_HEIGHT, colours[tier]);
    if (width > 3 * CHARACTER_WIDTH) {
        fprintf(file, "<text x=\"%s\" y=\"%" PRIu32 "\">", DECIMAL(x + TEXT_INSET, 2), y + 13);
        write_caption(file, label->name, width);
        fputs("</text>", file);
    }
    fputs("</g>\n", file);
}

static void write_header(FILE *file, const Summary *summary, uint32_t height)
{
    fprintf(file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%" PRIu32 "\""
        " viewBox=\"0 0 %d %" PRIu32 "\" font-family=\"monospace\" font-size=\"12\">\n"
        "<style>g rect { stroke: white; stroke-width: 0.5 } g:hover rect { stroke: black "
        "}</style>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
        "<text x=\"%d\" y=\"20\" font-size=\"15\">%" PRIu64
        " samples in %s ms of CPU time</text>\n",
        WIDTH, height, WIDTH, height, MARGIN, summary->profile->sample_count,
        DECIMAL((double)summary->profile->time / 1e3, 1));
    int x = MARGIN;
    for (Tier tier = 0; tier <= TIER_COUNT; tier++) {
        if (tier < TIER_COUNT && !summary->tier_times[tier])
            continue;
        char text[128] = "only a caller";
        if (tier < TIER_COUNT)
            snprintf(text, sizeof(text), "%s %s%%", tier_name(tier),
                DECIMAL(percentage(summary->tier_times[tier], summary->profile->time), 1));
        fprintf(file,
            "<rect x=\"%d\" y=\"31\" width=\"12\" height=\"12\" fill=\"%s\"/>"
            "<text x=\"%d\" y=\"41\">%s</text>\n",
            x, colours[tier], x + 16, text);
        x += 32 + (int)((double)strlen(text) * CHARACTER_WIDTH);
    }
}

bool report_write_flame_graph(FILE *file, const Summary *summary)
{
    uint32_t count = summary->profile->nodes.count;
    Box *boxes = calloc(count, sizeof(Box));
    Sibling *order = calloc(count, sizeof(Sibling));
    bool has_memory = boxes && order;
    if (has_memory) {
        uint32_t bottom = HEADER_HEIGHT + lay_out(summary, boxes, order) * ROW_HEIGHT;
        write_header(file, summary, bottom + MARGIN);
        for (uint32_t index = 0; index < count; index++) {
            if (to_pixels(summary, summary->node_times[index]) >= NARROWEST_BOX)
                write_box(file, summary, index, &boxes[index],
                    bottom - (boxes[index].depth + 1) * ROW_HEIGHT);
        }
        fputs("</svg>\n", file);
    }
    free(boxes);
    free(order);
    return has_memory;
}
