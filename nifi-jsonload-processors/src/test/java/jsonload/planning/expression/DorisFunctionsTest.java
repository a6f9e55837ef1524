package jsonload.planning.expression;

import static jsonload.testing.Trial.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import jsonload.testing.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected values follow the manuals of Doris and MySQL, except that what they turn into null or 0 without a word is a bad row. */
class DorisFunctionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '~', textBlock = """
            get_json_string('{"k1":"v1","k2":"v2"}', '$.k1') → v1
            get_json_string('{"k1":"v1","my.key":["e1","e2"]}', '$."my.key"[1]') → e2
            get_json_string('[{"k1":"v1"},{"k1":"v3"}]', '$[*].k1') → ["v1","v3"]
            get_json_string(obj, '$.b') → null
            get_json_string(word, '$.a') → !expression
            get_json_int(obj, '$.a') + 1 → 2
            get_json_int('{"a":1678708107000}', '$.a') → !expression
            get_json_bigint('{"a":1678708107000}', '$.a') → 1678708107000
            get_json_bigint('{"a":1.5}', '$.a') → !expression
            get_json_double('{"k1":1.3}', '$.k1') → 1.3
            get_json_double('{"k1":"x"}', '$.k1') → !expression
            json_extract('{"id":123,"name":"doris"}', '$.name') → "doris"
            json_extract('{"id":123,"name":"doris"}', '$.id', '$.x', '$.name') → [123,"doris"]
            json_extract(obj, word) → !expression
            json_unquote('"a\\\\tb"') = 'a\\tb' → true
            json_unquote('[1, 2]') → [1, 2]
            json_unquote('"a"b"') → !expression
            json_length('[1, 2, {"a": 3}]') → 3
            json_length('{"a": 1, "b": {"c": 30}}', '$.b') → 1
            json_length('7') → 1
            json_length(word) → !expression
            split_part('hello world', ' ', 2) → world
            split_part('abca', 'a', 1) = '' → true
            split_part('prefix_string', '_', -1) → string
            split_part('hello world', ' ', 3) → null
            split_part(word, 'b', word) → !expression
            left('北京市', 2) → 北京
            left(word, -1) = '' → true
            left(word, 1.5) → !expression
            right('Hello doris', 5) → doris
            right('Hello doris', -7) → doris
            right(word, 9) → abc
            right(word, 0) = '' → true
            char_length('中国😀') → 3
            concat(ltrim('  a '), rtrim(' b  '), '.') → a  b.
            trim('ababccaab', 'ab') → cca
            ltrim('ababccaab', 'ab') → ccaab
            rtrim('ababccaab', 'ab') → ababcca
            ltrim('abcd', 'abe') → abcd
            trim('abcabcabc', 'abc') = '' AND trim(word, '') = word → true
            trim(word, null) → null
            sha2(word, 1) → !expression
            json_extract('[1,2,3]', '$[last]', '$[last - 1]', '$[last-3]') → [3,2]
            concat(ucase(word), nvl(null, 1), power(2, 3), ceiling(1.5), json_extract_int(obj, '$.a')) → ABC1821
            lpad('hi', 5, 'xy') → xyxhi
            lpad('hi', 1, 'xy') → h
            rpad('hi', 5, 'xy') → hixyx
            rpad('hi', -1, 'xy') → null
            lpad('hi', 999999999, 'x') → !expression
            locate('bar', 'foobarbar', 5) → 7
            locate('xbar', 'foobar') → 0
            locate('a', word, 0) → 0
            instr('北京市', '市') → 3
            starts_with(num, 1) AND ends_with(word, 'bc') AND NOT starts_with(word, 'A') → true
            regexp_extract('AbCdE', '([[:lower:]]+)C([[:lower:]]+)', 2) → d
            regexp_extract(word, 'x(y)', 1) = '' → true
            regexp_extract(word, '(', 1) → !expression
            regexp_replace('a b c', '(b)', '<\\\\1>') → a <b> c
            regexp_replace(word, '', '$') → $a$b$c$
            word REGEXP '^a.c$' AND word NOT REGEXP 'B' → true
            rpad('a', 5000, 'a') REGEXP '(a+)+b' → false
            word REGEXP '((a{1000}){1000}){1000}' → !expression
                        regexp_replace('😀', 'x*', '-') → -😀-
            regexp_replace(rpad('a', 40000, 'a'), 'a*b|a', 'x') → !expression
            left(pow(2, 1000), 25) → 1071508607186267320948425
md5('') → d41d8cd98f00b204e9800998ecf8427e
            sha2(word, 224) → 23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7
            sha2(word, 100) → !expression
            uuid() <> uuid() AND length(uuid()) = 36 → true
            to_base64('234') → MjM0
            from_base64('MjM0') → 234
            from_base64('!') → !expression
            from_base64('/w==') → !expression
            concat_ws('or', CAST('["d", null, "is"]' AS JSON), 'x') → dorisorx
            greatest(2, 0, num) → 12
            least('B', 'A', 'C') → A
            least(1, word) → !expression
            mod(29, 9) → 2
            mod(1, 0) → !expression
            truncate(-1.999, 1) → -1.9
            truncate(122, -2) → 100
            floor(123.45, 1) → 123.4
            ceil(123.45, -1) → 130
            pow(2, -2) → 0.25
            pow(10, 20) → 100000000000000000000
            pow(9, 0.5) → 3
            pow(-1, 0.5) → !expression
            pow(word, 2) → !expression
            current_timestamp = now() AND current_date = curdate() AND to_date(current_timestamp(3)) = current_date() → true
            date_add('2010-11-30 23:59:59', INTERVAL 2 DAY) → 2010-12-02 23:59:59
            date_add('2026-01-31', INTERVAL num - 11 MONTH) → 2026-02-28
            date_add('2026-01-31', INTERVAL 1 HOUR) → 2026-01-31 01:00:00
            date_sub('2026-03-01', 1) → 2026-02-28
            date_sub('2026-03-01', INTERVAL 1 QUARTER) → 2025-12-01
            date_add('9999-12-31', INTERVAL 1 DAY) → !expression
            date_add(word, INTERVAL 1 DAY) → !expression
            datediff('2010-11-30 23:59:59', '2010-12-31') → -31
            datediff(word, '2010-12-31') → !expression
            date_trunc('2010-12-02 19:28:30', 'hour') → 2010-12-02 19:00:00
            date_trunc('week', '2023-04-05 19:28:30') → 2023-04-03 00:00:00
            date_trunc('2010-12-02', 'quarter') → 2010-10-01
            date_trunc('2010-12-02', word) → !expression
            convert_tz('2019-08-01 13:21:03', 'Asia/Shanghai', 'America/Los_Angeles') → 2019-07-31 22:21:03
            convert_tz('2019-08-01 13:21:03', '+08:00', word) → !expression
            from_second(1700000000) → 2023-11-15 06:13:20
            from_millisecond(-1) → 1970-01-01 07:59:59.999
            from_microsecond(1700000000000001) → 2023-11-15 06:13:20.000001
            from_second(word) → !expression
            minute('2018-12-31 23:59:58') * 100 + second('23:59:58') → 5958
            date_format('2026-03-09 10:00:00.5', '%n') → 500000000
            str_to_date('2026-03-09', '%Y-%m-%d %H:%i:%s') → 2026-03-09 00:00:00
            str_to_date('Mar  9 2026 3:45 PM', '%b %d %Y %h:%i %p') → 2026-03-09 15:45:00
            str_to_date('2026-03-09 10:00:00 (GMT)', '%Y-%m-%d %T') → !expression
            $.obj.a + $.num → 13
            $.obj.none IS NULL → true
            """)
    void computes(String expression, String expected) {
        assertEquals(expected, FunctionsTest.compute(expression));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "get_json_string(n, '$') get_json_int(n, '$') get_json_bigint(obj, n) get_json_double(n, '$') json_extract(n, '$') json_unquote(n) json_length(n)",
                "split_part(n, 'a', 1) left(n, 1) right(word, n) char_length(n) ltrim(n) rtrim(n) lpad(word, 5, n) rpad(n, 5, 'a') locate(n, word) instr(word, n)",
                "starts_with(n, 'a') ends_with(word, n) regexp_extract(n, 'a', 0) regexp_replace(word, 'a', n) (n REGEXP 'a') md5(n) sha2(n, 256) to_base64(n) from_base64(n)",
                "greatest(1, n) least(n, 1) mod(n, 1) truncate(n, 1) pow(2, n) floor(1, n) ceil(n, 1) date_add(n, 1) date_sub(now(), INTERVAL n DAY) datediff(n, now())",
                "date_trunc(n, 'day') convert_tz(n, 'UTC', 'UTC') from_second(n) from_millisecond(n) from_microsecond(n) to_date(n) minute(n) second(n)"
            })
    void nullGivesNull(String calls) {
        for (String call : calls.split("(?<=\\)) (?=[a-z(])", -1)) {
            assertEquals("null", FunctionsTest.compute(call), call);
        }
    }

    @Test
    void mistakesSayWhatToWrite() {
        assertFails("write $.user.name", () -> Trial.of("{}", "Where=user.name = 'a'"));
        assertFails("list it in Columns or write $.qty", () -> Trial.of("{}", "Columns=id", "Where=qty > 0"));
        assertFails("\"sha1\"; the nearest is sha2", () -> Trial.of("{}", "Where=sha1(a)"));
        assertFails("\"crc32\", at", () -> Trial.of("{}", "Where=crc32(a)"));
        assertFails("[\"$.id\", \"$.name\"]", () -> Trial.of("{}", "JSON Paths=$.id, $.name"));
    }
}
