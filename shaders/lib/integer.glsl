// From a float that holds a whole number to that int, exactly, up to 2.1e9 either way.
//
// Since Mesa 24, llvmpipe's own conversion saturates, and LLVM does that one lane at a time: three of them cost as
// much as the rest of a simplex noise. There the number is read off the mantissas of two sums instead.

const float NS_ONES = 12582912.0; // 1.5 * 2^23, near which the last bit counts 1

ivec4 ns_int(vec4 whole) {
#ifdef NS_SLOW_FLOAT_TO_INT
    // A multiple of 65,536 near whole - NS_ONES. No sum has three terms, which Mesa would reorder.
    ivec4 high = floatBitsToInt(whole + 65535.0 * NS_ONES) << 16;
    return high + floatBitsToInt(whole - vec4(high)) + (int(NS_ONES) - floatBitsToInt(NS_ONES));
#else
    return ivec4(whole);
#endif
}

ivec3 ns_int(vec3 whole) {
    return ns_int(whole.xyzz).xyz;
}

ivec2 ns_int(vec2 whole) {
    return ns_int(whole.xyyy).xy;
}
