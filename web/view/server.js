// Requests to `citybake view`. A refusal is thrown, in the server's own words.

export async function ask(address, parameters = {}) {
  const response = await fetch(`${address}?${new URLSearchParams(parameters)}`).catch(() => {
    throw new Error('citybake view has ended. Start it again, and reload the page.');
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}
