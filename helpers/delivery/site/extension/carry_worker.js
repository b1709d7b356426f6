// Carries a student's answers into a new version, with the code that the installed course uses.
const CARRY = `
import json
from helpers import set_language
from helpers.delivery import carry

def run(request):
    request = json.loads(request)
    as_bytes = lambda name: json.dumps(request[name]).encode()
    set_language(request["language"])
    if request.get("start"):
        stamp = json.loads(carry.stamped(as_bytes("start")))["metadata"][carry.STAMP]
        request["old"]["metadata"][carry.STAMP] = stamp
    return (carry.into(as_bytes("old"), as_bytes("lesson"), request["notice"]) or b"null").decode()

run
`;

onmessage = async ({ data }) => {
  try {
    const { startPyodide } = await import(data.python);
    const pyodide = await startPyodide({ packages: ["logit-lessons"] });
    postMessage({ notebook: JSON.parse(pyodide.runPython(CARRY)(JSON.stringify(data))) });
  } catch (error) {
    console.warn(error);
    postMessage({ hasFailed: true });
  }
};
