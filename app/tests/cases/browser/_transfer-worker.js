onmessage = ({ data }) => {
  data.bytes[0]++;
  postMessage(data, [data.bytes.buffer]);
};
