// Balances edited ropes as AVL trees, which share their subtrees with older strings.
//
// Any subtree may be flattened later, so a height is only an upper bound.
#include "runtime/limits/bulk.h"
#include "runtime/strings/key.h"
#include "runtime/strings/parts.h"
#include "runtime/strings/rope.h"

enum {
    MAX_MERGED_LEAF = 200, // Allocation never fails at this length.
    UNITS_PER_NODE = 512, // Copying this many code units costs about as much as rebuilding a node.
};

static uint32_t height_of(const String *node)
{
    return node->bits & STRING_ROPE ? (uint8_t)(node->bits >> ROPE_HEIGHT_SHIFT) : 0;
}

static bool is_unbalanced(const String *node)
{
    return (node->bits & STRING_ROPE) && !height_of(node);
}

static String *make_node(Vm *vm, String *left, String *right)
{
    String *node = string_concat(vm, left, right);
    if (node->length <= MAX_MERGED_LEAF)
        string_flatten(vm, node);
    else
        node->bits
            |= STRING_CUT | (1 + MAX(height_of(left), height_of(right))) << ROPE_HEIGHT_SHIFT;
    return node;
}

// Rotates if one side is too tall.
static String *make_balanced_node(Vm *vm, String *left, String *right)
{
    if (height_of(left) > height_of(right) + 1) {
        String *outer = left->left, *inner = rope_right(left);
        if (height_of(inner) <= height_of(outer))
            return make_node(vm, outer, make_node(vm, inner, right));
        return make_node(
            vm, make_node(vm, outer, inner->left), make_node(vm, rope_right(inner), right));
    }
    if (height_of(right) > height_of(left) + 1) {
        String *inner = right->left, *outer = rope_right(right);
        if (height_of(inner) <= height_of(outer))
            return make_node(vm, make_node(vm, left, inner), outer);
        return make_node(
            vm, make_node(vm, left, inner->left), make_node(vm, rope_right(inner), outer));
    }
    return make_node(vm, left, right);
}

// A short leaf goes all the way down, where it may be merged with its neighbour.
static bool goes_inside(const String *node, const String *other)
{
    return height_of(other) > height_of(node) + (node->length >= MAX_MERGED_LEAF);
}

static String *join(Vm *vm, String *left, String *right)
{
    if (!left->length || !right->length)
        return left->length ? left : right;
    if (goes_inside(right, left))
        return make_balanced_node(vm, left->left, join(vm, rope_right(left), right));
    if (goes_inside(left, right))
        return make_balanced_node(vm, join(vm, left, right->left), rope_right(right));
    return make_node(vm, left, right);
}

static bool leans_left(const String *rope)
{
    return rope->left->length >= rope_right(rope)->length;
}

static bool is_on_spine(const String *node)
{
    return is_unbalanced(node) && string_is_edited_rope(node);
}

// The spine leads through the longer side of each node that has to be rebuilt.
static bool is_worth_balancing(const String *rope)
{
    uint32_t budget = rope->length / UNITS_PER_NODE;
    if (!is_on_spine(rope) || rope->length <= MAX_MERGED_LEAF)
        return false;
    for (; budget && is_on_spine(rope); budget--)
        rope = leans_left(rope) ? rope->left : rope_right(rope);
    return !is_on_spine(rope);
}

// It recurses only into shorter sides, so at most 30 deep.
bool rope_balance(Vm *vm, String *rope)
{
    if (!is_unbalanced(rope))
        return true;
    if (!is_worth_balancing(rope))
        return string_flatten(vm, rope);
    String *before = EMPTY_STRING, *after = EMPTY_STRING, *node = rope;
    while (is_on_spine(node)) {
        bool is_left = leans_left(node);
        String *shorter = is_left ? rope_right(node) : node->left;
        node = is_left ? node->left : rope_right(node);
        if (!bulk_poll(vm) || !rope_balance(vm, shorter))
            return false;
        if (is_left)
            after = join(vm, shorter, after);
        else
            before = join(vm, before, shorter);
    }
    if (!rope_balance(vm, node))
        return false;
    String *balanced = join(vm, join(vm, before, node), after);
    if (height_of(balanced) > MAX_BALANCED_HEIGHT)
        return string_flatten(vm, rope);
    rope->left = balanced->left;
    ((DependentString *)rope)->right = rope_right(balanced);
    heap_write_barrier(vm, rope);
    rope->bits |= height_of(balanced) << ROPE_HEIGHT_SHIFT;
    return true;
}
