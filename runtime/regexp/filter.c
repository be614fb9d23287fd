// Chooses a filter's places and ranges by how rare they are, and searches with it.
#include "runtime/regexp/filter.h"

#include "support/text_scan.h"

// Searching

static ALWAYS_INLINE ByteHits test_positions(
    const Filter *filter, const uint8_t *bytes, int place_count, int range_count, bool is_wide)
{
    ByteHits hits = (ByteHits)((WideLanes) { 0 } + (uint16_t)(is_wide ? 0xFF : 0xFFFF));
#pragma GCC unroll 2
    for (int place = 0; place < place_count; place++) {
        ByteLanes lanes = byte_lanes_load(bytes + (filter->offsets[place] << is_wide));
        ByteHits in_any = { 0 };
#pragma GCC unroll 4
        for (int index = 0; index < range_count; index++)
            in_any |= (ByteHits)(lanes + filter->ranges[place][index].bias)
                < filter->ranges[place][index].bound;
        hits &= in_any;
    }
    return hits;
}

static ALWAYS_INLINE uint32_t search(const Filter *filter, const uint8_t *bytes, uint32_t position,
    uint32_t length, int place_count, int range_count, bool is_wide)
{
    const size_t step = BYTE_LANE_COUNT >> is_wide, last = length - filter->least_length;
    size_t next = position;
    for (; next + 2 * step <= last; next += 2 * step) {
        const uint8_t *pair = bytes + (next << is_wide);
        ByteHits first = test_positions(filter, pair, place_count, range_count, is_wide);
        if (byte_hits_any(first
                | test_positions(
                    filter, pair + BYTE_LANE_COUNT, place_count, range_count, is_wide))) {
            next += byte_hits_any(first) ? 0 : step;
            break;
        }
    }
    // The last vector overlaps the one before it.
    for (;; next = MIN(next + step, last)) {
        ByteHits hits
            = test_positions(filter, bytes + (next << is_wide), place_count, range_count, is_wide);
        if (byte_hits_any(hits))
            return (uint32_t)next + (byte_hits_first(hits) >> is_wide);
        if (next == last)
            return length;
    }
}

#define FOR_EACH_SHAPE(X) X(1, 1) X(1, 2) X(1, 4) X(2, 1) X(2, 2) X(2, 4)

#define AS_SEARCH_OF_WIDTH(places, ranges, is_wide) \
    static uint32_t search_##places##_##ranges##_##is_wide( \
        const Filter *filter, const void *units, uint32_t position, uint32_t length) \
    { \
        return search(filter, units, position, length, places, ranges, is_wide); \
    }
#define AS_SEARCHES(places, ranges) \
    AS_SEARCH_OF_WIDTH(places, ranges, 0) AS_SEARCH_OF_WIDTH(places, ranges, 1)
FOR_EACH_SHAPE(AS_SEARCHES)

static FilterSearch *search_for_shape(uint32_t place_count, uint32_t range_count, bool is_wide)
{
#define AS_CHOICE(places, ranges) \
    if (place_count == (places) && range_count <= (ranges)) \
        return is_wide ? search_##places##_##ranges##_1 : search_##places##_##ranges##_0;
    FOR_EACH_SHAPE(AS_CHOICE)
    UNREACHABLE();
}

// The C library has wider vectors.
static uint32_t search_for_byte(
    const Filter *filter, const void *units, uint32_t position, uint32_t length)
{
    const uint8_t *first = (const uint8_t *)units + filter->offsets[0];
    uint8_t wanted = (uint8_t)(0x80 - filter->ranges[0][0].bias[0]);
    const uint8_t *found
        = memchr(first + position, wanted, length - position - (filter->profile_length - 1));
    return found ? (uint32_t)(found - first) : length;
}

// Planning

enum {
    ALL_TEXT = 4096, // Frequencies are parts of this.
    MOST_PASSING = ALL_TEXT / 20,
    LEAST_GAIN_OF_SECOND_PLACE = 2,
};

// A guess that suits prose, markup and code.
static uint32_t frequency_of(uint32_t byte)
{
    if (byte == ' ')
        return 500;
    if (byte >= 'a' && byte <= 'z')
        return strchr("aeinorst", (int)byte) ? 200 : strchr("jkqxz", (int)byte) ? 10 : 70;
    if (byte == '\n' || (byte >= '0' && byte <= '9') || (byte && strchr(",.\"()/-=", (int)byte)))
        return 35;
    return byte == '\t' || (byte > ' ' && byte < 0x7F) ? 12 : byte >= 0xC0;
}

static uint32_t frequency_between(uint32_t start, uint32_t end)
{
    uint32_t sum = 0;
    for (uint32_t byte = start; byte < end; byte++)
        sum += frequency_of(byte);
    return sum;
}

typedef struct Place {
    uint32_t offset, frequency, count;
    struct {
        uint32_t start, end;
    } ranges[FILTER_MAX_RANGES + 1];
} Place;

static void close_rarest_gap(Place *place)
{
    uint32_t best = 1, least = UINT32_MAX;
    for (uint32_t index = 1; index < place->count; index++) {
        uint32_t frequency
            = frequency_between(place->ranges[index - 1].end, place->ranges[index].start);
        if (frequency < least) {
            least = frequency;
            best = index;
        }
    }
    place->frequency += least;
    place->ranges[best - 1].end = place->ranges[best].end;
    place->count--;
    memmove(&place->ranges[best], &place->ranges[best + 1],
        (place->count - best) * sizeof(place->ranges[0]));
}

// Gives up once most text would pass.
static Place describe_place(const TextProfile *profile, uint32_t offset)
{
    Place place = { .offset = offset };
    for (uint32_t byte = 0; byte < COUNT_OF(profile->allowed); byte++) {
        if (!(profile->allowed[byte] >> offset & 1))
            continue;
        if ((place.frequency += frequency_of(byte)) > ALL_TEXT / 2)
            return (Place) { .frequency = ALL_TEXT };
        if (!place.count || place.ranges[place.count - 1].end != byte)
            place.ranges[place.count++].start = byte;
        place.ranges[place.count - 1].end = byte + 1;
        if (place.count > FILTER_MAX_RANGES)
            close_rarest_gap(&place);
    }
    return place;
}

static void set_place(Filter *filter, uint32_t index, const Place *place)
{
    filter->offsets[index] = place->offset;
    // Those that are not needed are empty.
    for (uint32_t each = 0; each < FILTER_MAX_RANGES; each++) {
        uint32_t start = place->ranges[each].start;
        uint32_t size = each < place->count ? place->ranges[each].end - start : 0;
        filter->ranges[index][each].bias = (ByteLanes) { 0 } + (uint8_t)(0x80 - start);
        filter->ranges[index][each].bound = (ByteHits) { 0 } + (int8_t)((int)size - 0x80);
    }
}

bool filter_plan(Filter *filter, const TextProfile *profile, bool is_wide)
{
    Place best = { .frequency = ALL_TEXT }, second = best;
    for (uint32_t offset = 0; offset < profile->length; offset++) {
        Place place = describe_place(profile, offset);
        if (place.frequency < best.frequency) {
            second = best;
            best = place;
        } else if (place.frequency <= second.frequency) {
            second = place; // Places that are far apart say more.
        }
    }
    bool has_second = second.frequency * LEAST_GAIN_OF_SECOND_PLACE <= ALL_TEXT;
    if (best.frequency * (has_second ? second.frequency : ALL_TEXT) > MOST_PASSING * ALL_TEXT)
        return false;
    set_place(filter, 0, &best);
    set_place(filter, 1, &second);
    filter->profile_length = profile->length;
    filter->least_length = profile->length - 1 + (BYTE_LANE_COUNT >> is_wide);
    bool is_one_byte = best.count == 1 && best.ranges[0].end == best.ranges[0].start + 1;
    if (!is_wide && is_one_byte && !(has_second && BYTE_LANES_ARE_FAST)) {
        filter->search = search_for_byte;
        return true;
    }
    filter->search
        = search_for_shape(1 + has_second, MAX(best.count, has_second ? second.count : 0), is_wide);
    return BYTE_LANES_ARE_FAST;
}
