lines: final
rules:
  - code: cpp/uncaught-exception
    kind: command
    priority: 25
    confidence: possible
    patterns:
      - '(?:terminate called after throwing an instance of|terminating (?:with|due to) uncaught exception of type) [\\"''‘’`]*(?<exception>[\w:]*\w)'
    # Such a value says nothing: the program has printed its reason before.
    except: ['instance of \W(?:int|char const)']
    captures:
      - '^what\(\): +(?<message>.+)'
    title: the program threw an exception
    summary: "The program stopped with the C++ exception {{exception}}{{#if message}}: {{clip message 200}}{{else}}.{{/if}}"
    actions:
      - Check its input and options, and report it to the tool's authors if they are sound.
    examples:
      matches:
        - input: "terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::_M_range_check"
          says: ["_M_range_check"]

  - code: cpp/assertion
    kind: command
    priority: 30
    retry: after-change
    patterns:
      - '(?<place>[\w./-]+:\d+): .{0,300}Assertion [`''](?<condition>.+)[`''] failed'
      - '^(?<error>.*\bAssertion fail(?:ed|ure)\b.*)'
    except: ["Assertion .(?:0|false). failed"]
    title: an assertion failed
    summary: "{{#if place}}The program stopped at {{short place}}, because its assertion `{{clip condition 160}}` did not hold.{{else}}A check inside the program did not hold: {{clip error 240}}{{/if}}"
    actions:
      - Check its input and options, and report it to the tool's authors if they are sound.
    examples:
      matches:
        - "bwa: bwamem.c:12: mem_chain: Assertion `n > 0' failed."
        - "Assertion failed: (n > 0), function chain, file mem.c, line 12."
