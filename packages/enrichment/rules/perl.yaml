lines: final
rules:
  - code: perl/module-not-found
    kind: command
    retry: after-change
    patterns:
      - 'Can''t locate (?<module>\S+\.pm) in @INC'
    identity: [module]
    title: a Perl module is missing
    summary: "Perl could not load {{module}}: it is not installed where the job runs."
    actions:
      - Install it in {{setting "image"}}, or add its folder to `PERL5LIB`.
    examples:
      matches:
        - Can't locate Bio/SeqIO.pm in @INC (you may need to install the Bio::SeqIO module)

  - code: perl/died
    kind: command
    priority: 10
    confidence: possible
    patterns:
      - '^(?<message>(?:Died|Illegal|Can''t|Cannot|Could not|Undefined subroutine|Not an? \w+ reference|ERROR|Fatal|syntax error)\b.*) at (?<file>\S+\.p[lm]) line (?<line>\d+)'
    except:
      - 'died with ret \d+'
    title: the Perl script died
    summary: "{{basename file}} died on line {{line}}: {{clip message 220}}"
    actions:
      - Correct the script or its input.
    examples:
      matches:
        - Illegal division by zero at /opt/depth.pl line 33, <IN> line 4.
      misses:
        - Use of uninitialized value $x in print at /opt/depth.pl line 3.
