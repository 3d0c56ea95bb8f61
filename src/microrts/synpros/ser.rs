//! `.ser` files: a script's tree as the competition's `SerializableController` saves it.

use super::object_stream::{Class, Graph, Handle, Value, Writer};
use super::print::EMPTY;
use super::{Branch, Command, Program, Statement, Step};
use crate::microrts::script::{MAX_INSTRUCTIONS, ScriptError};
use crate::source::Source;

/// Why a `.ser` file holds no script.
#[derive(Debug, thiserror::Error)]
pub enum SerError {
    #[error("it is not a Java object stream")]
    NotAStream,
    #[error("it ends too soon")]
    CutShort,
    #[error("it is damaged near byte {offset}")]
    Damaged { offset: usize },
    #[error("it holds a `{class:.100}`, which is no part of a script")]
    Foreign { class: String },
    #[error("its tree is circular, or far over the limit of {MAX_INSTRUCTIONS} instructions")]
    TooLarge,
}

impl Program {
    /// Reads the bytes of a `.ser` file, which errors will call `name`.
    pub fn from_ser(name: &str, bytes: &[u8]) -> Result<Self, ScriptError> {
        let text = Graph::read(bytes).and_then(|graph| one_line(&graph));
        let text = text.map_err(|fault| ScriptError::Ser { file: name.to_owned(), fault })?;
        Ok(Self::parse(&Source::new(name, &text))?)
    }

    /// The bytes of a `.ser` file. The same script always gives the same bytes.
    pub fn to_ser(&self) -> Vec<u8> {
        let mut tree = TreeWriter { out: Writer::new(), leaves: 0 };
        tree.list(&STATEMENTS, None, &self.statements, TreeWriter::statement);
        tree.out.bytes
    }
}

/// Names a class of the official syntax tree.
macro_rules! tree {
    ($class:literal) => {
        concat!("ai.synthesis.grammar.dslTree.", $class)
    };
}

const STRING: &str = "java.lang.String";

const NODE: Class = Class {
    name: tree!("AbstractNodeDSLTree"),
    version: 0xdd7c_969f_d533_ffa3,
    fields: &[("leaf", ""), ("father", tree!("interfacesDSL.iDSL"))],
    parent: None,
};

const fn node(name: &'static str, version: u64, fields: &'static [(&str, &str)]) -> Class {
    Class { name, version, fields, parent: Some(&NODE) }
}

const STATEMENTS: Class = node(
    tree!("S1DSL"),
    0x196f_6d78_1c5f_05fa,
    &[("commandS1", tree!("interfacesDSL.iS1ConstraintDSL")), ("nextCommand", tree!("S1DSL"))],
);
const IF: Class = node(
    tree!("S2DSL"),
    0x22b5_c9a5_e85a_3225,
    &[
        ("boolCommand", tree!("interfacesDSL.iS5ConstraintDSL")),
        ("elseCommand", tree!("CDSL")),
        ("thenCommand", tree!("CDSL")),
    ],
);
const FOR: Class = node(tree!("S3DSL"), 0xcc22_8847_aacd_e890, &[("forCommand", tree!("S4DSL"))]);
const STEPS: Class = node(
    tree!("S4DSL"),
    0x9b29_293f_5171_28ff,
    &[("firstDSL", tree!("interfacesDSL.iS4ConstraintDSL")), ("nextCommand", tree!("S4DSL"))],
);
const TEST: Class = node(
    tree!("S5DSL"),
    0x2b01_42ae_a90c_49a3,
    &[("NotFactor", tree!("S5DSLEnum")), ("boolCommand", tree!("interfacesDSL.iBooleanDSL"))],
);
const COMMANDS: Class = node(
    tree!("CDSL"),
    0x13b2_abf0_2ecf_b8e8,
    &[("nextCommand", tree!("CDSL")), ("realCommand", tree!("interfacesDSL.iCommandDSL"))],
);
const COMMAND: Class =
    node(tree!("CommandDSL"), 0xbd7b_bfa2_3384_e07d, &[("grammarDSF", STRING), UNIQUE_ID]);
const CONDITION: Class =
    node(tree!("BooleanDSL"), 0x6987_c95d_308d_9b9d, &[("booleanCommand", STRING), UNIQUE_ID]);
const NOTHING: Class =
    node(tree!("EmptyDSL"), 0xb56a_e78c_744d_6691, &[("command", STRING), UNIQUE_ID]);
const UNIQUE_ID: (&str, &str) = ("uniqueID", STRING);

struct TreeWriter {
    out: Writer,
    leaves: usize,
}

impl TreeWriter {
    fn node(&mut self, class: &Class, father: Option<Handle>) -> Option<Handle> {
        let handle = self.out.object(class);
        self.out.boolean(class.fields.contains(&UNIQUE_ID));
        self.out.reference(father);
        Some(handle)
    }

    fn leaf(&mut self, class: &Class, father: Option<Handle>, text: &str) {
        self.node(class, father);
        self.out.string(text);
        self.leaves += 1;
        self.out.string(&format!("00000000-0000-4000-8000-{:012x}", self.leaves));
    }

    /// A linked list whose nodes hold an item and then the next node.
    fn list<T>(
        &mut self,
        class: &Class,
        mut father: Option<Handle>,
        items: &[T],
        write: fn(&mut Self, Option<Handle>, &T),
    ) {
        for item in items {
            father = self.node(class, father);
            write(self, father, item);
        }
        if items.is_empty() {
            father = self.node(class, father);
            self.leaf(&NOTHING, father, EMPTY);
        }
        self.out.reference(None);
    }

    fn statement(&mut self, father: Option<Handle>, statement: &Statement) {
        match statement {
            Statement::Step(step) => self.step(father, step),
            Statement::For(steps) => {
                let node = self.node(&FOR, father);
                self.list(&STEPS, node, steps, Self::step);
            }
        }
    }

    fn step(&mut self, father: Option<Handle>, step: &Step) {
        match step {
            Step::Command(command) => self.commands(father, &[*command]),
            Step::If(branch) => self.branch(father, branch),
        }
    }

    fn branch(&mut self, father: Option<Handle>, branch: &Branch) {
        let node = self.node(&IF, father);
        let test = self.node(&TEST, node);
        self.out.constant(tree!("S5DSLEnum"), if branch.negated { "NOT" } else { "NONE" });
        self.leaf(&CONDITION, test, &branch.condition.to_string());
        if branch.otherwise.is_empty() {
            self.out.reference(None);
        } else {
            self.commands(node, &branch.otherwise);
        }
        self.commands(node, &branch.then);
    }

    /// Here each node holds the next node before its item, so the items come last, in reverse.
    fn commands(&mut self, mut father: Option<Handle>, commands: &[Command]) {
        let mut nodes = Vec::new();
        for _ in 0..commands.len().max(1) {
            father = self.node(&COMMANDS, father);
            nodes.push(father);
        }
        self.out.reference(None);
        if commands.is_empty() {
            self.leaf(&NOTHING, father, EMPTY);
        }
        for (node, command) in nodes.into_iter().zip(commands).rev() {
            self.leaf(&COMMAND, node, &command.to_string());
        }
    }
}

enum Piece<'a> {
    Text(&'a str),
    Value(&'a Value),
}

/// The tree in the one-line notation, for the parser to check.
fn one_line(graph: &Graph) -> Result<String, SerError> {
    let mut line = String::new();
    let mut pending = vec![Piece::Value(&graph.root)];
    for _ in 0..100 * MAX_INSTRUCTIONS {
        match pending.pop() {
            None => return Ok(line),
            Some(_) if line.len() > 1000 * MAX_INSTRUCTIONS => break,
            Some(Piece::Text(text)) => line.push_str(text),
            Some(Piece::Value(Value::Text(text))) => line.push_str(text),
            Some(Piece::Value(Value::Null | Value::Class(_))) => {}
            Some(Piece::Value(&Value::Object(index))) => {
                pending.extend(pieces(graph, index)?.into_iter().rev());
            }
        }
    }
    Err(SerError::TooLarge)
}

fn pieces(graph: &Graph, index: usize) -> Result<Vec<Piece<'_>>, SerError> {
    use Piece::Text;
    let object = &graph.objects[index];
    let field = |name| Piece::Value(object.field(name));
    let list = |item| vec![field(item), Text(" "), field("nextCommand")];
    Ok(match object.class().strip_prefix(tree!("")).unwrap_or_default() {
        "S1DSL" => list("commandS1"),
        "S4DSL" => list("firstDSL"),
        "CDSL" => list("realCommand"),
        "S3DSL" => vec![Text("for(u) ("), field("forCommand"), Text(")")],
        "S2DSL" => vec![
            Text("if("),
            field("boolCommand"),
            Text(") then("),
            field("thenCommand"),
            Text(") else("),
            field("elseCommand"),
            Text(")"),
        ],
        "S5DSL" => {
            let negated =
                matches!(object.field("NotFactor"), Value::Text(name) if **name == *"NOT");
            vec![Text(if negated { "!" } else { "" }), field("boolCommand")]
        }
        "CommandDSL" => vec![field("grammarDSF")],
        "BooleanDSL" => vec![field("booleanCommand")],
        "EmptyDSL" => vec![Text(EMPTY)],
        _ => return Err(SerError::Foreign { class: object.class().to_owned() }),
    })
}
