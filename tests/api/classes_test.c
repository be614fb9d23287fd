// Classes that a host defines: their callbacks, static tables and prototypes.
#include "tests/api/test.h"

#define GETTER(name) \
    static JSValueRef name( \
        JSContextRef ctx, JSObjectRef object, JSStringRef key, JSValueRef *exception)
#define SETTER(name) \
    static bool name(JSContextRef ctx, JSObjectRef object, JSStringRef key, JSValueRef value, \
        JSValueRef *exception)

static JSObjectRef expose(JSContextRef ctx, const char *name, JSClassDefinition definition)
{
    JSClassRef host_class = JSClassCreate(&definition);
    JSObjectRef object = JSObjectMake(ctx, host_class, NULL);
    JSClassRelease(host_class);
    set_global(ctx, name, object);
    return object;
}

static int read_count;
static double stored;

GETTER(get_stored)
{
    read_count++;
    return JSValueMakeNumber(ctx, stored);
}

SETTER(set_stored)
{
    stored = JSValueToNumber(ctx, value, exception);
    return true;
}

GETTER(decline_get)
{
    return NULL;
}

SETTER(decline_set)
{
    return false;
}

GETTER(get_own_name)
{
    return JSStringGetCharactersPtr(key)[0] <= 'c' ? JSValueMakeString(ctx, key) : NULL;
}

GETTER(get_and_throw)
{
    *exception = make_string(ctx, "refused");
    return JSValueMakeNumber(ctx, 1);
}

CALLBACK(give_this)
{
    return this_object;
}

CALLBACK(give_last)
{
    return count ? arguments[count - 1] : NULL;
}

static const JSStaticValue values[] = {
    { "level", get_stored, set_stored, kJSPropertyAttributeDontDelete },
    { "fixed", get_stored, set_stored,
        kJSPropertyAttributeReadOnly | kJSPropertyAttributeDontEnum },
    { "open", decline_get, decline_set, 0 },
    { 0 },
};
static const JSStaticFunction functions[] = {
    { "self", give_this, 0 },
    { "last", give_last, kJSPropertyAttributeReadOnly | kJSPropertyAttributeDontDelete },
    { 0 },
};

TEST(static_values)
{
    expose(ctx, "o", (JSClassDefinition) { .staticValues = values });
    read_count = 0;
    evaluate(ctx, "o.level = 2.5");
    CHECK(stored == 2.5 && !read_count);
    CHECK_SCRIPT("'use strict'; o.fixed = 9; o.fixed", "2.5");
    CHECK_SCRIPT("['open' in o, (o.open = 3, o.open), delete o.level]", "false,3,false");
    CHECK_SCRIPT("Object.keys(o).sort()", "level,open");
    CHECK_SCRIPT("o.level = { valueOf() { throw 'no' } }", "threw no");
    CHECK_SCRIPT("var sum = 0; for (var i = 0; i < 2000; i++) o.level = o.plain = i, sum += "
                 "o.level + o.plain; sum",
        "3998000");
    CHECK_SCRIPT("var heir = Object.create(o); heir.level", "1999");
}

TEST(static_functions_without_a_prototype)
{
    expose(ctx, "o",
        (JSClassDefinition) {
            .attributes = kJSClassAttributeNoAutomaticPrototype, .staticFunctions = functions });
    CHECK_SCRIPT(
        "[Object.getPrototypeOf(o) === Object.prototype, Object.hasOwn(o, 'self')]", "true,true");
    CHECK_SCRIPT("o.last = 1; [o.last === o.last, o.last(1, 0.5), o.last.name, delete o.last]",
        "true,0.5,last,false");
    CHECK_SCRIPT("o.self = 7; [o.self, Object.keys(o).sort()]", "7,last,self");
}

TEST(callbacks_get_an_object_as_this)
{
    set_global_function(ctx, "self", give_this);
    set_global_function(ctx, "last", give_last);
    CHECK_SCRIPT(
        "[self() === globalThis, self.call(null) === globalThis, self.call(3) instanceof Number]",
        "true,true,true");
    CHECK_SCRIPT("[self.name, self.length, typeof last(), last(...Array(3000).keys())]",
        "anonymous,0,undefined,2999");
    CHECK_SCRIPT("try { new self } catch (e) { e.name }", "TypeError");
}

static void list_names(JSContextRef ctx, JSObjectRef object, JSPropertyNameAccumulatorRef names)
{
    NAME(first, "b");
    NAME(second, "7");
    JSPropertyNameAccumulatorAddName(names, first);
    JSPropertyNameAccumulatorAddName(names, second);
    JSPropertyNameAccumulatorAddName(names, first);
}

TEST(derived_class_is_asked_first)
{
    JSClassRef base = JSClassCreate(&(JSClassDefinition) { .getProperty = get_and_throw });
    expose(ctx, "o", (JSClassDefinition) { .parentClass = base, .getProperty = get_own_name });
    JSClassRelease(base);
    CHECK_SCRIPT("[o.a, o[12], typeof o[12]]", "a,12,string");
    CHECK_SCRIPT("o.z", "threw refused");
    CHECK_SCRIPT("'z' in o", "threw refused");
}

TEST(names_are_listed_once)
{
    JSObjectRef object = expose(ctx, "o",
        (JSClassDefinition) { .getProperty = get_own_name, .getPropertyNames = list_names });
    CHECK_SCRIPT("o.b = o.x = 1; JSON.stringify(o)", "{\"b\":\"b\",\"7\":\"7\",\"x\":1}");
    evaluate(ctx, "Object.setPrototypeOf(o, { x: 2, y: 3, [Symbol()]: 4 })");
    JSPropertyNameArrayRef names = JSObjectCopyPropertyNames(ctx, object);
    CHECK(JSPropertyNameArrayGetCount(names) == 4);
    CHECK(JSStringIsEqualToUTF8CString(JSPropertyNameArrayGetNameAtIndex(names, 3), "y"));
    JSPropertyNameArrayRelease(names);
}

TEST(declined_write_reaches_inherited_setters)
{
    expose(ctx, "o", (JSClassDefinition) { .setProperty = decline_set });
    CHECK_SCRIPT("Object.setPrototypeOf(o, { set x(v) { this.y = v * 2 } }); o.x = 4; o.y", "8");
    CHECK_SCRIPT(
        "'use strict'; Object.freeze(o); try { o.y = 1 } catch (e) { e.name }", "TypeError");
}

static bool claim_every_name(JSContextRef ctx, JSObjectRef object, JSStringRef key)
{
    return true;
}

TEST(promised_property_must_exist)
{
    expose(ctx, "o", (JSClassDefinition) { .hasProperty = claim_every_name });
    CHECK_SCRIPT("try { 'x' in o && o.x } catch (e) { e.name }", "ReferenceError");
}

static JSObjectRef construct_nothing(JSContextRef ctx, JSObjectRef constructor, size_t count,
    const JSValueRef arguments[], JSValueRef *exception)
{
    return NULL;
}

TEST(constructors)
{
    JSClassRef host_class = JSClassCreate(&(JSClassDefinition) { .staticFunctions = functions });
    JSObjectRef constructor = JSObjectMakeConstructor(ctx, host_class, NULL);
    set_global(ctx, "Thing", constructor);
    set_global(ctx, "Broken", JSObjectMakeConstructor(ctx, NULL, construct_nothing));
    CHECK(JSValueIsObjectOfClass(ctx, evaluate(ctx, "new Thing"), host_class));
    CHECK(!JSValueIsObjectOfClass(ctx, evaluate(ctx, "Thing.prototype"), host_class));
    CHECK(JSObjectIsConstructor(ctx, constructor) && !JSObjectIsFunction(ctx, constructor));
    JSClassRelease(host_class);
    CHECK_SCRIPT("Thing.prototype.extra = 1; [new Thing().extra, new Thing().last(2)]", "1,2");
    CHECK_SCRIPT("try { Thing() } catch (e) { e.name }", "TypeError");
    CHECK_SCRIPT("try { new Broken } catch (e) { e.name }", "TypeError");
}

TEST(each_context_has_its_own_prototype)
{
    JSClassRef host_class = JSClassCreate(&(JSClassDefinition) { .staticFunctions = functions });
    JSGlobalContextRef other = JSGlobalContextCreateInGroup(JSContextGetGroup(ctx), NULL);
    set_global(ctx, "mine", JSObjectMake(ctx, host_class, NULL));
    set_global(ctx, "theirs", JSObjectMake(other, host_class, NULL));
    CHECK_SCRIPT("[mine.self === theirs.self, mine instanceof Object, theirs instanceof Object]",
        "false,true,false");
    JSGlobalContextRelease(other);
    JSClassRelease(host_class);
}

static JSValueRef convert_only_to_number(
    JSContextRef ctx, JSObjectRef object, JSType type, JSValueRef *exception)
{
    return type == kJSTypeNumber ? JSValueMakeNumber(ctx, 4) : NULL;
}

TEST(declined_conversion_is_ordinary)
{
    expose(ctx, "o", (JSClassDefinition) { .convertToType = convert_only_to_number });
    CHECK_SCRIPT("[o + 1, `${o}`]", "5,[object CallbackObject]");
}

static JSObjectRef initialized, finalized;

static void initialize_global(JSContextRef ctx, JSObjectRef object)
{
    initialized = object;
    JSObjectSetPrivate(object, &stored);
    evaluate(ctx, "var early = typeof Math");
}

static void finalize_global(JSObjectRef object)
{
    finalized = JSObjectGetPrivate(object) == &stored ? object : NULL;
}

static JSGlobalContextRef create_with_global(JSClassDefinition definition)
{
    JSClassRef host_class = JSClassCreate(&definition);
    JSGlobalContextRef ctx = JSGlobalContextCreate(host_class);
    CHECK(JSValueIsObjectOfClass(ctx, JSContextGetGlobalObject(ctx), host_class));
    JSClassRelease(host_class);
    return ctx;
}

TEST(global_object_of_a_class)
{
    ctx = create_with_global((JSClassDefinition) { .className = "Window",
        .staticValues = values,
        .staticFunctions = functions,
        .initialize = initialize_global,
        .finalize = finalize_global });
    CHECK(JSObjectGetPrivate(JSContextGetGlobalObject(ctx)) == &stored);
    CHECK_SCRIPT("[this, early, self() === globalThis, last(6), typeof missing]",
        "[object Window],object,true,6,undefined");
    CHECK_SCRIPT(
        "var sum = 0; for (var i = 0; i < 2000; i++) level = i, sum += level; sum", "1999000");
    CHECK(stored == 1999 && !finalized);
    JSGlobalContextRelease(ctx);
    CHECK(finalized && finalized == initialized);
}

TEST(global_object_serves_any_name)
{
    ctx = create_with_global((JSClassDefinition) { .getProperty = get_own_name });
    CHECK_SCRIPT("var x = 1; let y = 2; function z() { return 3 } [abc, x, y, z(), typeof w]",
        "abc,1,2,3,undefined");
    JSGlobalContextRelease(ctx);
}

GETTER(get_forever)
{
    return JSObjectGetProperty(ctx, object, key, exception);
}

TEST(endless_callbacks_overflow_the_stack)
{
    expose(ctx, "o", (JSClassDefinition) { .getProperty = get_forever });
    CHECK_SCRIPT("try { o.x } catch (e) { e.name }", "RangeError");
}
