lines: final
rules:
  - code: jvm/exception
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - '(?:Exception in thread "[^"]*"|Caused by:|UserCodeException:|^) ?(?:[\w.$]+(?:Runtime|UncheckedExecution|UserCode)Exception: )*(?<exception>(?:[a-z]\w*\.){2,}[\w$]*(?:Exception|Error))(?:: (?<message>.+)|$)'
      - '\bException: (?<exception>java\.lang\.(?:NullPointer|ClassCast|IllegalState|IllegalArgument|\w*IndexOutOfBounds|Arithmetic|NumberFormat)Exception)(?:: (?<message>.+))?'
    except:
      - '\b(?:cromwell|nextflow|akka|wom|wdl|airflow|apache_beam|botocore|azure|com\.google\.(?:api|cloud)|google\.(?:api\w*|cloud|auth|rpc|protobuf)|com\.amazonaws|software\.amazon|com\.microsoft|io\.grpc)\.[\w.$]*(?:Exception|Error)|java\.lang\.Exception\b|\b(?:Execution|Completion|Timeout|Interrupted)Exception(?::|$)|Failed to (?:create a workflow job|construct instance)'
      - '\b(?:java\.net|javax\.net|org\.apache\.http|liquibase|slick)\.'
      - '(?:Error|Exception): (?:the )?(?:[\w-]+ ){0,3}(?:job|task|workflow|pipeline|batch)s? (?:\S+ )?(?:has |have )?failed(?: with (?:status|state):? \w+)?\.?$'
    requires:
      - '\bat [\w$.]+\(|Exception in thread|Caused by: |\b(?:java|scala|htsjdk|org)\.[\w.]+(?:Exception|Error)'
    unless:
      - '\bat (?:cromwell|nextflow)\.|WorkflowManagerActor|nextflow\.(?:processor|cli|Session)|Error executing process'
    identity: [exception]
    title: Java threw {{exception}}
    summary: "The program stopped with {{exception}}{{#if message}}: {{clip message 200}}{{else}}.{{/if}}"
    actions:
      - &read-trace Find the first frame of the program's own code under the last `Caused by`, and check the input and options that reach it.
    examples:
      matches:
        - input: |
            Exception in thread "main" java.lang.RuntimeException: step 2
              at demo.Main.main(Main.java:9)
            Caused by: java.lang.IllegalStateException: no open session
          facts: { exception: java.lang.IllegalStateException }
        - input: "java.lang.RuntimeException: com.google.common.util.concurrent.UncheckedExecutionException: java.lang.ArithmeticException: / by zero"
          says: ["stopped with java.lang.ArithmeticException"]
        - "(6bc8): Exception: java.lang.ArithmeticException org.example.Fn.apply(Fn.java:3)"
      misses:
        - "java.lang.Exception: Task wf.align:NA:1 failed."
        - |
          java.lang.IllegalStateException: pool is not ready
            at nextflow.cloud.Service.check(Service.groovy:12)

  # An engine's own log holds its own exceptions too; these two forms come only from the program that it ran.        - "java.lang.RuntimeException: Workflow failed."

  - code: jvm/task-exception
    kind: command
    priority: 25
    confidence: possible
    patterns:
      - '(?:Exception in thread "main"|UserCodeException:) (?<exception>(?:[a-z]\w*\.){2,}[\w$]*(?:Exception|Error))(?:: (?<message>.+)|$)'
    except:
      - '\b(?:cromwell|nextflow|com\.google|com\.amazonaws|software\.amazon|io\.grpc)\.|Failed to (?:create a workflow job|construct instance)'
    unless:
      - '^Caused by: \w+\.'
    identity: [exception]
    title: Java threw {{exception}}
    summary: "The program stopped with {{exception}}{{#if message}}: {{clip message 200}}{{else}}.{{/if}}"
    actions:
      - Find the first frame of the program's own code in the stack trace, and check the input and options that reach it.
    examples:
      matches:
        - input: 'Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 0 out of bounds for length 0'
          facts: { exception: java.lang.ArrayIndexOutOfBoundsException }

  - code: jvm/program-fault
    kind: command
    priority: 25
    retry: after-change
    patterns:
      - '(?:Exception in thread "[^"]*"|^Caused by:) (?<exception>java\.(?:lang|util)\.(?:(?:NullPointer|ClassCast|ConcurrentModification)Exception|StackOverflowError))(?:: (?<message>.+)|$)'
    requires:
      - '^at (?<place>[\w$./<>]+)\('
    unless:
      - '\bat (?:cromwell|nextflow)\.|^Caused by: \S+\.(?:IO|Illegal\w+)Exception'
    identity: [exception]
    title: "Java threw {{exception}}"
    summary: "The program stopped with {{exception}} in {{short place}}{{#if message}}: {{clip message 150}}{{else}}.{{/if}}"
    actions:
      - "This is a fault of the program, though an input that it did not expect often sets it off. Try a newer version, or report it with that input."
    examples:
      matches:
        - "Exception in thread \"main\" java.lang.NullPointerException\n\tat demo.Main.main(Main.java:9)"
      misses:
        - "Exception in thread \"main\" java.lang.IllegalStateException: closed\n\tat demo.Main.main(Main.java:9)"

  - code: jvm/bad-value
    kind: input
    priority: 35
    retry: after-change
    patterns:
      - '(?:Exception in thread "[^"]*" |^Caused by: |^)java\.[\w.]+\.(?<error>(?:NumberFormat|DateTimeParse|MalformedInput|InputMismatch)Exception.*)'
    unless:
      - '\bat (?:cromwell|nextflow)\.|WorkflowManagerActor'
    title: a value cannot be converted
    summary: "A value that the program read is not of the type that it expects: {{clip error 220}}"
    actions:
      - "Find that value in the input or the options. A header read as data, an empty field, `NA` and the wrong separator are the usual reasons."
    examples:
      matches:
        - 'Exception in thread "main" java.lang.NumberFormatException: For input string: "1.5"'
      misses:
        - 'Exception in thread "main" java.lang.ArithmeticException: / by zero'

  - code: jvm/out-of-memory
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'java\.lang\.OutOfMemoryError(?:: (?<area>Java heap space|GC overhead limit exceeded|Metaspace|Direct buffer memory|Requested array size exceeds VM limit))?'
      - "OutOfMemoryError: (?<area>Java heap space|GC overhead limit exceeded)"
    except:
      - "native thread|memory-retry-error-keys"
    captures:
      - '-Xmx(?<heap>\d+[kmg]?)\b'
    analyser: heapAgainstMemory
    title: Java ran out of memory
    summary: Java ran out of memory{{#if area}} ({{area}}){{/if}}{{#if heap}} with -Xmx{{heap}}{{/if}}{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - '{{#if (eq area "Requested array size exceeds VM limit")}}No heap holds an array of that size. Split the input, and check that it is not damaged.{{else if roomyHeapMb}}Raise the heap to `-Xmx{{roomyHeapMb}}m`: the job has that much, and Java may not use it.{{else if largerHeapMb}}Raise the heap to `-Xmx{{largerHeapMb}}m`, and see that the job has more memory than that.{{else}}{{raise "memory"}}, and raise `-Xmx` with it, to about 80% of that. More memory alone does not help while `-Xmx` stays the same.{{/if}}'
    examples:
      matches:
        - input: 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
          facts: { area: "Java heap space" }
      misses:
        - java -XX:+HeapDumpOnOutOfMemoryError -jar tool.jar failed

  - code: jvm/heap-too-large
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'insufficient memory for the Java Runtime Environment|Could not reserve enough space for .{0,20}object heap|Native memory allocation \(\w+\) failed'
    title: Java could not get its memory
    summary: The JVM asked the machine for more memory than was free{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - '{{raise "memory"}}, or lower `-Xmx` and `-Xms` to about 80% of it.'
    examples:
      matches:
        - "# There is insufficient memory for the Java Runtime Environment to continue."

  - code: jvm/bad-option
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?<error>Invalid (?:maximum|initial) heap size: \S+|Unrecognized VM option \S+|Initial heap size set to a larger value than the maximum heap size|(?<jar>Unable to access|Invalid or corrupt) jarfile \S+)'
      - '(?<error>Could not find or load main class [^-\w]?Xm[sx]\d+\w?)'
    identity: [error]
    title: Java did not start
    summary: "Java did not start: {{clip error 240}}"
    actions:
      - "{{#if jar}}Check that path where the job runs: the jar must be there, whole and readable. An unset variable leaves only its end.{{else}}Correct the `java` command line. Heap sizes must be whole numbers with a unit, such as `-Xmx6g`; an unset variable leaves the number out.{{/if}}"
    examples:
      matches:
        - "Invalid maximum heap size: -Xmx3.5g"
        - "Error: Unable to access jarfile /opt/picard.jar"
        - "Error: Could not find or load main class Xmx8g"

  - code: jvm/wrong-version
    kind: command
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - 'UnsupportedClassVersionError(?:: (?<class>[\w/.$]+))?'
    identity: [class]
    title: Java is too old for the program
    summary: '{{or class "The program"}} was compiled for a newer Java than the one that runs it.'
    actions:
      - Use a newer Java in the job's image or environment. Class file version 55 needs Java 11, 61 needs 17, and 65 needs 21.
    examples:
      matches:
        - "java.lang.UnsupportedClassVersionError: picard/cmdline/PicardCommandLine has been compiled by a more recent version of the Java Runtime (class file version 61.0)"

  - code: jvm/class-not-found
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - '(?:ClassNotFoundException|NoClassDefFoundError|NoSuchMethodError|NoSuchFieldError): (?:Could not initialize class )?[\\"''‘’`]*(?:[\w.]+ )?(?<class>[\w/.$]+)'
      - 'Could not find or load main class (?<class>\S+)'
    identity: [class]
    title: a Java class is missing
    summary: "Java could not load {{short class}}: it is not on the class path, or another version of its library is."
    actions:
      - Bundle the library that holds it with the program, and look for two versions of that library (`mvn dependency:tree`).
    examples:
      matches:
        - input: "Caused by: java.lang.ClassNotFoundException: org.postgresql.Driver"
          facts: { class: org.postgresql.Driver }

  - code: jvm/crash
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - "A fatal error has been detected by the Java Runtime Environment"
    captures:
      - '^# +[CJV] +\[(?<library>[^\]+]+)'
    identity: [library]
    title: the JVM crashed
    summary: The JVM crashed{{#if library}} in {{library}}{{/if}}.
    actions:
      - Read "Problematic frame" in the `hs_err_pid*.log` that it wrote, and update or turn off that native library.
    examples:
      matches:
        - input: |
            # A fatal error has been detected by the Java Runtime Environment:
            # C  [libgkl_compression.so+0x6a21]
          facts: { library: libgkl_compression.so }

  - code: jvm/harmless
    role: noise
    patterns:
      - '^SLF4J(?:\(\w\))?: |^Picked up _?JAVA_\w*OPTIONS: [^X]*$|ERROR StatusLogger (?:No|Log4j2 could not)|Unable to load native-hadoop library'
    examples:
      matches:
        - 'SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".'
