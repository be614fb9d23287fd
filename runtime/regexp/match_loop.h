// The search and dispatch loop. matcher.c includes it once for each width of input.

#define DISPATCH() goto *handlers[*pc]
#define NEXT(name) \
    do { \
        pc += REGEXP_LENGTH_##name; \
        DISPATCH(); \
    } while (0)
#define JUMP(target) \
    do { \
        pc = code + (target); \
        DISPATCH(); \
    } while (0)
#define BACKTRACK() goto *resumers[frame_kind(--top)]
#define EXPECT(condition) \
    do { \
        if (!(condition)) \
            BACKTRACK(); \
    } while (0)
#define PUSH(kind, target, position, extra) \
    do { \
        if (UNLIKELY(top == stack.limit) && !(top = stack_grow(&stack, supervisor))) \
            goto overflow; \
        *top++ \
            = (Frame) { (uint32_t)(target) << FRAME_KIND_BITS | FRAME_##kind, position, extra }; \
    } while (0)
#define SET_UNDOABLY(index, value) \
    do { \
        PUSH(undo, 0, registers[index], index); \
        registers[index] = (value); \
    } while (0)
#define POLL() \
    do { \
        if (UNLIKELY(*supervisor->word) && supervisor->should_stop(supervisor->context)) \
            FINISH(REGEXP_STOPPED); \
    } while (0)
// As input_consume_run.
#define CONSUME_RUN(place, set, most) \
    __extension__({ \
        uint32_t total_ = 0, left_ = (most), count_; \
        do { \
            POLL(); \
            count_ = input_consume_run(input, place, set, MIN(left_, SCAN_BETWEEN_POLLS)); \
            total_ += count_; \
            left_ -= count_; \
        } while (count_ == SCAN_BETWEEN_POLLS); \
        total_; \
    })
#define FINISH(outcome) \
    do { \
        result = (outcome); \
        goto finish; \
    } while (0)
#define RESUME_AT_TOP() \
    (pc = code + (top->target_and_kind >> FRAME_KIND_BITS), position = top->position)
#define SET(offset) ((const RegExpSet *)(data + (offset)))
#define PASSES(guard) input_passes_guard(input, position, data + (guard))

#define AS_HANDLER(name, operands) &&handle_##name,
#define AS_RESUMER(name) &&resume_##name,

static RegExpResult MATCH_LOOP(const RegExpProgram *program, const void *characters,
    uint32_t length, uint32_t start, uint32_t *registers, const Supervisor *supervisor)
{
    static const void *const handlers[] = { FOR_EACH_REGEXP_OPCODE(AS_HANDLER) };
    static const void *const resumers[] = { FOR_EACH_FRAME_KIND(AS_RESUMER) };

    const RegExpInput input = { { .data = characters, .length = length, .is_wide = IS_WIDE },
        .has_pairs = IS_WIDE && (program->flags & REGEXP_EITHER_UNICODE) };
    start -= input_splits_pair(input, start);
    if (length - start < program->min_length)
        return REGEXP_NO_MATCH;
    const uint32_t start_limit = length - program->min_length + 1;

    const uint32_t *const code = program->code;
    const uint32_t *const data = regexp_program_data(program);
    const uint32_t *pc;
    uint32_t position;
    uint32_t extent; // Of the run in hand: what its frame keeps in `extra`.
    RegExpResult result;
    BacktrackStack stack;
    Frame *top;
    stack.base = stack.inline_frames;
    stack.limit = stack.base + INLINE_FRAMES;
    stack.base->target_and_kind = FRAME_bottom;
    // A failed attempt undoes what matters, so once is enough.
    if (program->group_count > 1)
        memset(registers + 2, 0xFF, (program->group_count - 1) * 2 * sizeof(uint32_t));

    if (program->search == REGEXP_SEARCH_STICKY
        || (start == 0 && program->search != REGEXP_SEARCH_PREFIX))
        goto attempt;
    if (program->search == REGEXP_SEARCH_ANCHORED)
        return REGEXP_NO_MATCH;

search:
    for (;;) {
        if (start >= start_limit)
            FINISH(REGEXP_NO_MATCH);
        POLL();
        uint32_t end = start + MIN(start_limit - start, SCAN_BETWEEN_POLLS);
        start = program->search == REGEXP_SEARCH_PREFIX
            ? input_find_prefix(input, start, end, program)
            : input_find_guarded(input, start, end, program);
        if (start < end)
            break;
    }
    if (program->is_literal) {
        position = start + program->prefix_length;
        goto handle_match;
    }
attempt:
    top = stack.base + 1;
    position = start;
    JUMP(REGEXP_ENTRY_TARGET);

resume_bottom:
    if (!regexp_program_scans(program))
        FINISH(REGEXP_NO_MATCH);
    if (program->leading_run != REGEXP_NONE)
        CONSUME_RUN(&start, SET(program->leading_run), UINT32_MAX);
    start++;
    goto search;

resume_choice:
resume_barrier:
    POLL();
    RESUME_AT_TOP();
    DISPATCH();

resume_undo:
    registers[top->extra] = top->position;
    BACKTRACK();

handle_fail:
    BACKTRACK();

handle_match:
    registers[0] = start;
    registers[1] = position;
    FINISH(REGEXP_MATCHED);

handle_unit:
    EXPECT(position < length && text_at(input.text, position) == pc[1]);
    position++;
    NEXT(unit);

handle_literal:
    EXPECT(input_has_literal(input, position, (const uint16_t *)(data + pc[1]), pc[2]));
    position += pc[2];
    NEXT(literal);

handle_set:
    EXPECT(input_consume(input, &position, SET(pc[1])));
    NEXT(set);

handle_set_backward : {
    EXPECT(position > 0);
    uint32_t probe = position = input_previous(input, position);
    EXPECT(input_consume(input, &probe, SET(pc[1])));
    NEXT(set_backward);
}

handle_possessive:
    EXPECT(CONSUME_RUN(&position, SET(pc[1]), pc[4]) >= pc[3]);
    NEXT(possessive);

handle_greedy:
    for (uint32_t required = pc[3]; required; required--)
        EXPECT(input_consume(input, &position, SET(pc[1])));
    extent = position;
    CONSUME_RUN(&position, SET(pc[1]), pc[4] - pc[3]);
settle_greedy:
    while (!PASSES(pc[2])) {
        POLL();
        EXPECT(position > extent);
        position = input_previous(input, position);
    }
    if (position > extent)
        PUSH(greedy, pc - code, position, extent);
    NEXT(greedy);

resume_greedy:
    POLL();
    RESUME_AT_TOP();
    extent = top->extra;
    position = input_previous(input, position);
    goto settle_greedy;

resume_lazy:
    POLL();
    RESUME_AT_TOP();
    extent = top->extra;
    goto settle_lazy;

handle_lazy:
    extent = pc[3];
settle_lazy:
    while (!PASSES(pc[2])) {
        POLL();
        EXPECT(extent-- && input_consume(input, &position, SET(pc[1])));
    }
    {
        uint32_t longer = position;
        if (extent && input_consume(input, &longer, SET(pc[1])))
            PUSH(lazy, pc - code, longer, extent - 1);
    }
    NEXT(lazy);

handle_jump:
    JUMP(pc[1]);

handle_branch:
    POLL();
    if (!PASSES(pc[2])) {
        EXPECT(PASSES(pc[4]));
        JUMP(pc[3]);
    }
    if (PASSES(pc[4]))
        PUSH(choice, pc[3], position, 0);
    JUMP(pc[1]);

handle_dispatch : {
    bool is_backward = pc[2];
    EXPECT(position != (is_backward ? 0 : length));
    uint32_t before = is_backward ? input_previous(input, position) : position, after = before;
    uint32_t character = input_read(input, &after);
    position = is_backward ? before : after;
    JUMP(find_case_target((const RegExpCaseTable *)(data + pc[1]), character));
}

handle_save:
    registers[pc[1]] = position;
    NEXT(save);

handle_save_undoably:
    SET_UNDOABLY(pc[1], position);
    NEXT(save_undoably);

handle_clear:
    POLL();
    for (uint32_t index = pc[1]; index < pc[1] + pc[2]; index++) {
        if (registers[index] != REGEXP_NONE)
            SET_UNDOABLY(index, REGEXP_NONE);
    }
    NEXT(clear);

handle_count_start:
    SET_UNDOABLY(pc[1], 0);
    NEXT(count_start);

handle_count_up:
    SET_UNDOABLY(pc[1], registers[pc[1]] + 1);
    NEXT(count_up);

handle_count_test:
    if (registers[pc[1]] < pc[2])
        JUMP(pc[4]);
    if (registers[pc[1]] >= pc[3])
        JUMP(pc[5]);
    NEXT(count_test);

handle_check_progress:
    EXPECT(registers[pc[1]] != position || (pc[3] && registers[pc[2]] < pc[3]));
    NEXT(check_progress);

handle_look:
    POLL();
    PUSH(barrier, pc[1], position, 0);
    NEXT(look);

handle_look_accept : {
    Frame *barrier = find_barrier(top);
    position = barrier->position;
    top = drop_choices(barrier, top);
    NEXT(look_accept);
}

handle_look_reject:
    top = undo_to_barrier(top, registers);
    BACKTRACK();

handle_backreference:
    POLL();
    // A copy, so that `input` can stay in registers.
    position = backreference_match(
        (Text[]) { input.text }, registers + pc[1], position, backreference_mode(program, pc));
    EXPECT(position != REGEXP_NONE);
    NEXT(backreference);

handle_input_start:
    EXPECT(position == 0);
    NEXT(input_start);

handle_input_end:
    EXPECT(position == length);
    NEXT(input_end);

handle_line_start:
    EXPECT(position == 0 || input_is_line_terminator(input, position - 1));
    NEXT(line_start);

handle_line_end:
    EXPECT(position == length || input_is_line_terminator(input, position));
    NEXT(line_end);

handle_word_boundary:
    EXPECT((input_is_word(input, position - 1, pc[2]) != input_is_word(input, position, pc[2]))
        != pc[1]);
    NEXT(word_boundary);

overflow:
    result = stack_is_at_cap(&stack) ? REGEXP_TOO_COMPLEX : REGEXP_OUT_OF_MEMORY;
finish:
    if (UNLIKELY(stack.base != stack.inline_frames))
        free(stack.base);
    return result;
}

#undef MATCH_LOOP
#undef IS_WIDE
